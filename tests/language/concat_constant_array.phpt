--TEST--
A constant array is converted before the operand on its left
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
class Text { function __toString() { echo "converted\n"; return 'text'; } }
echo new Text . [], "\n", $undefined . ['a' => 1], "\n", new Text . 'x' . [1], "\n";
try {
    echo new stdClass . [];
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
Array to string conversion
converted
textArray
Array to string conversion
Undefined variable $undefined
Array
converted
Array to string conversion
textxArray
Array to string conversion
Object of class stdClass could not be converted to string
