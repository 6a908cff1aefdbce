--TEST--
An error handler finds a file's declarations made when it hears of the file's deprecations
--FILE--
<?php
set_error_handler(function () { var_dump(class_exists('Late', false), function_exists('late')); });
eval('class Late { function method(int $number = null) {} } function late() {}');
--EXPECT--
bool(false)
bool(false)
