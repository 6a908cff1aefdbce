--TEST--
The errors of a commutative operator come in PHP's order of operands
--FILE--
<?php
function same($value) { return $value; }
set_error_handler(function ($level, $message) { echo $message, "\n"; });
[$half, $list] = [0.5, []];
foreach ([fn() => 0.5 | $list, fn() => [$half][0] & same([]), fn() => same([]) ^ $half, fn() => 2 * $list, fn() => $list * 2] as $operation) {
    try { $operation(); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
}
$list["a\0b"];
$flag = false;
$alias = &$flag;
$element = &$flag[0];
$flag = false;
$flag[0] = 1;
--EXPECT--
Unsupported operand types: array | float
Unsupported operand types: array & float
Implicit conversion from float 0.5 to int loses precision
Unsupported operand types: float ^ array
Unsupported operand types: array * int
Unsupported operand types: array * int
Undefined array key "a"
Automatic conversion of false to array is deprecated
