--TEST--
Includes share scope, run once when asked, and see each edit
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'include');
foreach ([1, 2] as $step) {
    file_put_contents($path, "<?php return \$step * 10 + $step;");
    var_dump(include $path);
}
var_dump(include_once $path, count(get_included_files()));
set_include_path(dirname($path));
var_dump(require basename($path));
unlink($path);
set_include_path('.');
var_dump(include 'no such file');
try {
    eval('if (');
} catch (ParseError $error) {
    echo $error->getMessage(), "\n";
}
require 'no such file';
--EXPECTF--
int(11)
int(22)
bool(true)
int(2)
int(22)

Warning: include(no such file): Failed to open stream: No such file or directory in %s on line 12

Warning: include(): Failed opening 'no such file' for inclusion (include_path='.') in %s on line 12
bool(false)
Unclosed '('

Warning: require(no such file): Failed to open stream: No such file or directory in %s on line 18

Fatal error: Uncaught Error: Failed opening required 'no such file' (include_path='.') in %s:18
Stack trace:
#0 {main}
  thrown in %s on line 18
