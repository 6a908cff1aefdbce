--TEST--
An error handler hears of a file's deprecations after its declarations, and of eval's before
--FILE--
<?php
set_error_handler(function () { var_dump(class_exists('Late', false), function_exists('late'), class_exists('Early', false)); });
$file = tempnam(sys_get_temp_dir(), 'late');
file_put_contents($file, '<?php class Late { function method(int $number = null) {} } function late() {}');
require $file;
unlink($file);
eval('class Early { function method(int $number = null) {} }');
--EXPECT--
bool(true)
bool(true)
bool(false)
bool(true)
bool(true)
bool(false)

