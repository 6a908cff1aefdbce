--TEST--
The bc functions cut results off at the scale
--FILE--
<?php
$numbers = ['0', '-0.004', '1.5', '-2.50', '+7', '.25', '999999999999999999.999999999999999999', '-123456789012345678901234567890.5'];
foreach (['bcadd', 'bcsub', 'bcmul', 'bcdiv', 'bcmod', 'bccomp'] as $function) {
    $results = [];
    foreach ($numbers as $left) {
        foreach (array_slice($numbers, 1) as $right) {
            array_push($results, $function($left, $right, 0), $function($left, $right, 2), $function($left, $right, 40));
        }
    }
    echo $function, ' ', $results[50], ' ', md5(implode(' ', $results)), "\n";
}
foreach (RoundingMode::cases() as $mode) {
    echo $mode->name;
    foreach ([['2.5', 0], ['-3.5', 0], ['2.501', 0], ['-0.04', 1], ['50', -2], ['4', -3], ['1.2', 3]] as [$number, $precision]) {
        echo ' ', bcround($number, $precision, $mode);
    }
    echo "\n";
}
echo bcfloor('-0.5'), ' ', bcceil('-0.5'), ' ', implode(' ', bcdivmod('-10.5', '3.2', 3)), "\n";
echo bcpow('-1.50', '7', 9), ' ', bcpow('7', '-3', 12), ' ', bcpowmod('-5', '1234567890123456789012345', '99999999999999999999977'), "\n";
echo bcsqrt('2', 60), "\n";
var_dump(bcscale(3), ini_get('bcmath.scale'), bcdiv('1', '3'), ini_set('bcmath.scale', '-1'));
foreach ([
    fn() => bcadd('1e3', '1'), fn() => bcadd('1', '1', -1), fn() => bcdiv('1', '0.0'), fn() => bcmod('1', '0'),
    fn() => bcpow('0', '-1'), fn() => bcpow('2', '0.5'), fn() => bcpowmod('2', '-1', '3'), fn() => bcsqrt('-1'),
] as $mistake) {
    try {
        $mistake();
    } catch (Error $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}
--EXPECT--
bcadd -1.0000000000000000000000000000000000000000 6ad5084c18657cb993a63ae5302c6576
bcsub 4.0000000000000000000000000000000000000000 c013e4e1d4e0697789ab9f7535cf6f2c
bcmul -3.7500000000000000000000000000000000000000 76afdaba568e92d053ff4760336ee0af
bcdiv -0.6000000000000000000000000000000000000000 93be27f96028c3ef9ad09a410bc6a0a2
bcmod 1.5000000000000000000000000000000000000000 60b890b35d0ab5222d07ef03b591ebb5
bccomp 1 a3cad5886745d3d1b382d570d246451d
HalfAwayFromZero 3 -4 3 0.0 100 0 1.200
HalfTowardsZero 2 -3 3 0.0 0 0 1.200
HalfEven 2 -4 3 0.0 0 0 1.200
HalfOdd 3 -3 3 0.0 100 0 1.200
TowardsZero 2 -3 2 0.0 0 0 1.200
AwayFromZero 3 -4 3 -0.1 100 1000 1.200
NegativeInfinity 2 -4 2 -0.1 0 0 1.200
PositiveInfinity 3 -3 3 0.0 100 1000 1.200
-1 0 -3 -0.900
-17.085937500 0.002915451895 -1280606762260649053844
1.414213562373095048801688724209698078569671875376948073176679
int(0)
string(1) "3"
string(5) "0.333"
bool(false)
ValueError: bcadd(): Argument #1 ($num1) is not well-formed
ValueError: bcadd(): Argument #3 ($scale) must be between 0 and 2147483647
DivisionByZeroError: Division by zero
DivisionByZeroError: Modulo by zero
DivisionByZeroError: Negative power of zero
ValueError: bcpow(): Argument #2 ($exponent) cannot have a fractional part
ValueError: bcpowmod(): Argument #2 ($exponent) must be greater than or equal to 0
ValueError: bcsqrt(): Argument #1 ($num) must be greater than or equal to 0
