--TEST--
The destructor of a loop's old value runs before the key is assigned
--FILE--
<?php
class Bomb { function __destruct() { throw new Exception; } }
class Witness { function __destruct() { $GLOBALS['seen'][] = $GLOBALS['name']; } }
function walk(array $list, int $round) {
    [$key, $value] = ['old', $round % 2 ? new Bomb : new stdClass];
    try { foreach ($list as $key => $value) break; } catch (Exception) {}
    return $key;
}
for ($round = 0; $round < 300; $round++) $keys[] = walk([5, 6], $round);
print_r(array_count_values($keys));
for ($round = 0; $round < 300; $round++) {
    [$name, $item] = ['old', new Witness];
    foreach (['a' => 1, 'b' => 2] as $name => $item) $seen[] = $name;
}
print_r(array_count_values($seen));
--EXPECTF--
Array
(
    [0] => 150
    [old] => 150
)
Array
(
    [old] => 300
    [a] => 300
    [b] => 300
)
