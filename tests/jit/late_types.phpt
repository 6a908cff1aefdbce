--TEST--
Hot code meets new types, overflow and errors
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message]"; });
function mix($a, $b) { return [$a + $b, $a - $b, $a * $b, $a <=> $b, $a == $b, $a < $b, $a === $b, $a . $b]; }
function divide($a, $b) { try { return [$a / $b, $a % $b, intdiv((int) $a, (int) $b), $a << $b, $a >> $b, $a ** 2]; } catch (Error $e) { return $e->getMessage(); } }
function step($a) { $a++; $b = $a; $b--; $b--; return [$a, $b, -$a, (int) $a, (float) $a, (bool) $a, (string) $a, abs($a)]; }
for ($i = 1; $i < 3000; $i++) { mix($i, 3); divide($i * 3, 3); step($i); }
$odd = [0, -1, 64, PHP_INT_MAX, PHP_INT_MIN, 1.5, -0.0, '7', '1e1', null, true];
for ($round = 0; $round < 40; $round++) {
    ob_start();
    foreach ($odd as $a) {
        echo json_encode(step($a));
        foreach ($odd as $b) echo json_encode([mix($a, $b), divide($a, $b)]);
    }
    $seen[md5(ob_get_clean())] = true;
}
print_r(array_keys($seen));
for ($i = 0, $n = 1; $i < 5000; $i++) { $n = $i < 4930 ? 1 : $n * 2; }
var_dump($n);
--EXPECT--
Array
(
    [0] => ea449792fbbe173cf30c2d6739f89b67
)
float(1.1805916207174113E+21)
