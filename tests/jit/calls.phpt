--TEST--
Hot calls with defaults, variadics, surplus arguments and deep recursion
--FILE--
<?php
function optional(int $a, float $b = 2, ...$rest) { return $a + $b + count($rest); }
function surplus($a) { return func_num_args() + array_sum(func_get_args()); }
function depth($n) { return $n === 0 ? 0 : 1 + depth($n - 1); }
function numbers($n) { for ($i = 0; $i < $n; $i++) { $sent = yield $i => $i * 2; if ($sent) yield $sent; } return $n; }
function nested() { $n = yield from numbers(3); yield from [$n]; }
class Magic { function __call($name, $arguments) { return strlen($name) + count($arguments); } function a() { return 1; } function b() { return 2; } }
$magic = new Magic;
$ignores = fn() => 1;
for ($i = $sum = 0; $i < 3000; $i++) {
    $sum += optional($i) + optional($i, 1) + optional(...[1, 2.5, 3, 4]) + optional(b: 1, a: 2) + optional(1, extra: 1) + surplus(1, 2, $i) + $ignores($i, "x$i");
    $sum += $magic->missing(1, 2) + $magic->{$i % 3 ? 'a' : 'B'}() + ($i > 2990 ? optional('5') : 0);
    foreach (nested() as $key => $value) $sum += $key + $value;
    foreach (numbers(2) as $_);
}
echo $sum, ' ', depth(200000), "\n";
--EXPECT--
13630063 200000
