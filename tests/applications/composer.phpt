--TEST--
Composer installs a package from a folder, and maps its classes
--EXTENSIONS--
filter
openssl
--FILE--
<?php
require __DIR__ . '/project.inc';
$repositories = [['packagist.org' => false], ['type' => 'path', 'url' => 'lib']];
$files = [
    'composer.json' => json_encode(['name' => 'a/app', 'description' => 'An app', 'license' => 'MIT', 'repositories' => $repositories, 'require' => ['a/lib' => '^1.0']]),
    'lib/composer.json' => json_encode(['name' => 'a/lib', 'version' => '1.0.0', 'autoload' => ['psr-4' => ['Lib\\' => 'src/']]]),
    'lib/src/Thing.php' => '<?php namespace Lib; class Thing {}',
];
run_tool('composer', $files, ['validate'], ['install'], ['dump-autoload', '-o']);
--EXPECTF--
%A./composer.json is valid
exit 0
%AInstalling a/lib (1.0.0): Symlinking from lib
%Aexit 0
%AGenerated optimized autoload files containing 2 classes
exit 0
