--TEST--
Which functions keep an array's next index and its pointer
--FILE--
<?php
function without(array $array, ...$keys) {
    foreach ($keys as $key) unset($array[$key]);
    next($array);
    return $array;
}
$order = fn($left, $right) => $left <=> $right;
$statements = [
    'sort($a)', 'rsort($a)', 'usort($a, $order)', 'asort($a)', 'ksort($a)', 'uasort($a, $order)', 'natsort($a)',
    'shuffle($a); sort($a)', 'array_multisort($a)', 'array_shift($a)', 'array_pop($a)', 'array_unshift($a)', 'array_splice($a, 9)',
];
$calls = [
    'array_values($a)', 'array_keys($a)', 'array_merge($a)', 'array_merge($a, [])', 'array_merge([], $a)', 'array_merge([], $a, [])',
    'array_merge_recursive($a, [])', 'array_merge_recursive([], $a)', 'array_replace($a, [])', 'array_unique($a)',
    'array_unique($a, SORT_REGULAR)', 'array_filter($a)', 'array_map(null, $a)', 'array_map(abs(...), $a)', 'array_slice($a, 0)',
    'array_reverse($a)', 'array_pad($a, 0, 0)', 'array_diff($a, [])', 'array_diff($a, [9])', 'array_diff($a, [2])',
    'array_diff_key($a, [1 => 0])', 'array_diff_assoc($a, [1 => 2])', 'array_udiff($a, [2], $order)', 'array_diff_ukey($a, [1 => 0], $order)',
    'array_udiff_assoc($a, [1 => 2], $order)', 'array_diff_uassoc($a, [1 => 2], $order)', 'array_intersect($a, $a)',
    'array_intersect($a, [1])', 'array_intersect($a, [])', 'array_intersect_key($a, [1])', 'array_intersect_assoc($a, [1])',
    'array_uintersect($a, [1], $order)', 'array_intersect_ukey($a, [1], $order)', 'array_intersect_uassoc($a, [1], $order)',
    '$a + []', '[] + $a', '[...$a]', 'iterator_to_array($a)',
];
foreach ([...$statements, ...array_map(fn($call) => "\$a = $call", $calls)] as $code) {
    echo $code, ':';
    foreach ([
        without([1, 2], 0, 1), without(['x' => 1, 5 => 2], 'x', 5), without([1, 2], 1), without([1, 2, 3], 2),
        without(['x' => 1, 5 => 2], 5), without([1, 2, 3]), without([-9 => 1, -5 => 2]),
    ] as $a) {
        eval("$code;");
        $key = key($a) ?? '-';
        $a[] = 0;
        echo " $key/", array_key_last($a);
    }
    echo "\n";
}
--EXPECT--
sort($a): -/2 -/6 0/1 0/2 0/1 0/3 0/2
rsort($a): -/2 -/6 0/1 0/2 0/1 0/3 0/2
usort($a, $order): -/2 -/6 0/1 0/2 0/1 0/3 0/2
asort($a): -/2 -/6 0/2 0/3 x/6 0/3 -9/-4
ksort($a): -/2 -/6 0/2 0/3 x/6 0/3 -9/-4
uasort($a, $order): -/2 -/6 0/2 0/3 x/6 0/3 -9/-4
natsort($a): -/2 -/6 0/2 0/3 x/6 0/3 -9/-4
shuffle($a); sort($a): -/2 -/6 0/1 0/2 0/1 0/3 0/2
array_multisort($a): -/2 -/6 0/1 0/2 x/1 0/3 0/2
array_shift($a): -/2 -/6 -/0 0/1 -/0 0/2 0/1
array_pop($a): -/2 -/6 -/2 0/3 -/6 0/2 -9/-5
array_unshift($a): -/0 -/0 0/1 0/2 x/0 0/3 0/2
array_splice($a, 9): -/0 -/0 0/1 0/2 x/0 0/3 0/2
$a = array_values($a): -/0 -/0 0/1 0/2 0/1 1/3 0/2
$a = array_keys($a): -/2 -/6 0/1 0/2 0/1 0/3 0/2
$a = array_merge($a): -/0 -/0 0/1 0/2 x/0 0/3 0/2
$a = array_merge($a, []): -/0 -/0 -/2 1/3 -/6 1/3 0/2
$a = array_merge([], $a): -/2 -/6 -/2 1/3 -/6 1/3 0/2
$a = array_merge([], $a, []): -/0 -/0 0/1 0/2 x/0 0/3 0/2
$a = array_merge_recursive($a, []): -/0 -/0 -/2 1/3 -/6 1/3 0/2
$a = array_merge_recursive([], $a): -/2 -/6 -/2 1/3 -/6 1/3 0/2
$a = array_replace($a, []): -/2 -/6 0/2 1/3 x/6 1/3 -5/-4
$a = array_unique($a): -/2 -/6 -/2 0/2 -/6 0/3 -9/-4
$a = array_unique($a, SORT_REGULAR): -/2 -/6 -/2 1/3 -/6 1/3 -5/-4
$a = array_filter($a): -/0 -/0 0/1 0/2 x/0 0/3 -9/-4
$a = array_map(null, $a): -/2 -/6 -/2 1/3 -/6 1/3 -5/-4
$a = array_map(abs(...), $a): -/2 -/6 0/1 0/2 x/0 0/3 -9/-4
$a = array_slice($a, 0): -/0 -/0 0/1 0/2 x/0 0/3 0/2
$a = array_reverse($a): -/0 -/0 0/1 0/2 x/0 0/3 0/2
$a = array_pad($a, 0, 0): -/2 -/6 -/2 1/3 -/6 1/3 -5/-4
$a = array_diff($a, []): -/0 -/0 -/2 1/3 -/6 1/3 -5/-4
$a = array_diff($a, [9]): -/0 -/0 -/2 0/2 -/6 0/3 -9/-4
$a = array_diff($a, [2]): -/0 -/0 -/2 0/1 -/6 0/3 -9/-8
$a = array_diff_key($a, [1 => 0]): -/0 -/0 0/1 0/1 x/0 0/3 -9/-4
$a = array_diff_assoc($a, [1 => 2]): -/0 -/0 0/1 0/1 x/0 0/3 -9/-4
$a = array_udiff($a, [2], $order): -/2 -/6 0/2 -/3 x/6 2/3 -/-4
$a = array_diff_ukey($a, [1 => 0], $order): -/2 -/6 0/2 -/3 x/6 2/3 -5/-4
$a = array_udiff_assoc($a, [1 => 2], $order): -/0 -/0 0/1 0/1 x/0 0/3 -9/-4
$a = array_diff_uassoc($a, [1 => 2], $order): -/2 -/6 0/2 -/3 x/6 2/3 -5/-4
$a = array_intersect($a, $a): -/2 -/6 0/2 1/3 x/6 1/3 -5/-4
$a = array_intersect($a, [1]): -/2 -/6 0/2 -/3 x/6 -/3 -/-4
$a = array_intersect($a, []): -/2 -/6 -/2 -/3 -/6 -/3 -/-4
$a = array_intersect_key($a, [1]): -/0 -/0 0/1 0/1 -/0 0/1 -/0
$a = array_intersect_assoc($a, [1]): -/0 -/0 0/1 0/1 -/0 0/1 -/0
$a = array_uintersect($a, [1], $order): -/2 -/6 0/2 -/3 x/6 -/3 -/-4
$a = array_intersect_ukey($a, [1], $order): -/2 -/6 0/2 -/3 -/6 -/3 -/-4
$a = array_intersect_uassoc($a, [1], $order): -/2 -/6 0/2 -/3 -/6 -/3 -/-4
$a = $a + []: -/2 -/6 0/2 1/3 x/6 1/3 -5/-4
$a = [] + $a: -/0 -/0 0/1 0/2 x/0 0/3 -9/-4
$a = [...$a]: -/0 -/0 0/1 0/2 x/0 0/3 0/2
$a = iterator_to_array($a): -/2 -/6 -/2 1/3 -/6 1/3 -5/-4
