--TEST--
BcMath\Number: operators, comparison, scales and serialization
--FILE--
<?php
use BcMath\Number;

$price = new Number('10.50');
var_dump($price);
echo implode(' ', [$price + 1, '0.125' - $price, $price * $price, $price / 4, $price / 11, $price % '3.2', $price ** 2, $price ** -2, -$price]), "\n";
echo implode(' ', [$price->sqrt(), $price->div(3, 1), $price->floor(), $price->round(-1), ...$price->divmod(4), new Number(7)->powmod(5, 13, 1)]), "\n";
$count = new Number(1);
$count++;
$count *= '1.5';
echo json_encode([$count, $count == 3, '3.00' == $count, $count < '3.01', 4 <=> $count, $count == 'x', $count > $price, (bool) new Number('0.0')]), "\n";
echo serialize($price), ' ', unserialize(serialize($price)) + clone $price, "\n";
echo count(new ReflectionClass(Number::class)->getMethods()), "\n";
foreach ([
    fn() => $price + 'x', fn() => $price + null, fn() => $price << 1, fn() => $price / 0, fn() => $price ** '0.5',
    fn() => $price->pow('0.5'), fn() => $price->powmod(1, 2), fn() => $price->value = '1', fn() => $price->__construct(1),
    fn() => unserialize('O:13:"BcMath\Number":0:{}'),
] as $mistake) {
    try {
        $mistake();
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}
--EXPECT--
object(BcMath\Number)#1 (2) {
  ["value"]=>
  string(5) "10.50"
  ["scale"]=>
  int(2)
}
11.50 -10.375 110.2500 2.625 0.954545454545 0.90 110.2500 0.009070294784 -10.50
3.240370349203 3.5 10 10 2 2.50 11.0
[{"value":"3.0","scale":1},true,true,true,1,false,false,false]
O:13:"BcMath\Number":1:{s:5:"value";s:5:"10.50";} 21.00
17
ValueError: Right string operand cannot be converted to BcMath\Number
TypeError: Unsupported operand types: BcMath\Number + null
TypeError: Unsupported operand types: BcMath\Number << int
DivisionByZeroError: Division by zero
ValueError: exponent cannot have a fractional part
ValueError: BcMath\Number::pow(): Argument #1 ($exponent) exponent cannot have a fractional part
ValueError: Base number cannot have a fractional part
Error: Cannot modify readonly property BcMath\Number::$value
Error: Cannot modify readonly property BcMath\Number::$value
Exception: Invalid serialization data for BcMath\Number object
