--TEST--
phpcs finds what breaks PSR-12
--EXTENSIONS--
SimpleXML
xmlwriter
--FILE--
<?php
require __DIR__ . '/project.inc';
run_tool('phpcs', ['bad.php' => "<?php\n\nif(true) echo 1;\n"], ['--standard=PSR12', '--report=emacs', 'bad.php']);
--EXPECTF--
%sbad.php:3:1: error - Expected 1 space(s) after IF keyword; 0 found
%sbad.php:3:1: error - Inline control structures are not allowed
exit 2
