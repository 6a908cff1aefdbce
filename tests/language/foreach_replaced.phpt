--TEST--
A loop by reference starts anew on another array or object, and goes on in its own
--FILE--
<?php
$changes = [
    'assigned' => fn(&$a) => $a = [7, 8, 9],
    'from its pointer' => function (&$a) { $b = [7, 8, 9]; next($b); $a = $b; },
    'copied back' => function (&$a) { $b = $a; $b[] = 8; $a = $b; },
    'merged' => fn(&$a) => $a = array_merge($a, [8]),
    'an object' => fn(&$a) => $a = (object) [5, 6],
    'looped over' => function (&$a) { foreach ($a as &$inner); },
    'sort' => sort(...),
    'usort' => fn(&$a) => usort($a, fn($x, $y) => $x <=> $y),
    'shift' => array_shift(...),
];
foreach ($changes as $name => $change) {
    [$array, $pass] = [[3, 2, 1, 0], 0];
    foreach ($array as &$value) {
        echo $value;
        if ($pass++ == 1) $change($array);
    }
    unset($value);
    echo " $name\n";
}
$object = (object) ['a' => 1, 'b' => 2];
foreach ($object as $key => &$value) {
    echo $key;
    if ($key == 'a') $object = (object) ['c' => 3];
}
class Guarded { public private(set) int $count = 1; }
$guarded = new Guarded;
foreach ($guarded as &$count) $count++;
echo "\n$guarded->count\n";
--EXPECT--
32789 assigned
3289 from its pointer
32108 copied back
3232108 merged
3256 an object
3210 looped over
3223 sort
3223 usort
3210 shift
ac
2
