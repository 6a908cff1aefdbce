--TEST--
Folded constants and literals have the values that they have at run time
--FILE--
<?php
var_dump(PHP_INT_MAX + 1, -PHP_INT_MIN, PHP_INT_MIN % -1, 7 / 2, 6 / 3, 2 ** -1, 2 ** 64, 1 << 64, -8 >> 1, -0.0, 0.1 + 0.2);
var_dump(0777, 0o17, 0xFFFFFFFFFFFFFFFF, 1_000.5, 'a' . 1 . true . null . 1.5, 1 <=> 1.5, 1 === 1.0);
echo json_encode([[5 => 'a', 'b', '7' => 'c', 'd', '07' => 'e', true => 'f', 5 => 'g'], [-3 => 'a', 'b'], [0 => 'a', 1 => 'b']]), "\n";
try { 1 % 0; } catch (DivisionByZeroError $e) { echo $e->getMessage(), "\n"; }
try { [PHP_INT_MAX => 1, 2]; } catch (Error $e) { echo $e->getMessage(), "\n"; }
echo bin2hex("\x41\101\u{e9}\u{D800}\e\q" . '\'\\\n'), "\n";
$name = 'heredoc';
echo <<<TEXT
      indented $name
    \tand {$name}

    TEXT, <<<'RAW'
  $name\n
  RAW, "\n";
--EXPECT--
float(9.223372036854776E+18)
float(9.223372036854776E+18)
int(0)
float(3.5)
int(2)
float(0.5)
float(1.8446744073709552E+19)
int(0)
int(-4)
float(-0)
float(0.30000000000000004)
int(511)
int(15)
float(1.8446744073709552E+19)
float(1000.5)
string(6) "a111.5"
int(-1)
bool(false)
[{"5":"g","6":"b","7":"c","8":"d","07":"e","1":"f"},{"-3":"a","-2":"b"},["a","b"]]
Modulo by zero
Cannot add element to the array as the next element is already occupied
4141c3a9eda0801b5c71275c5c6e
  indented heredoc
	and heredoc
$name\n
