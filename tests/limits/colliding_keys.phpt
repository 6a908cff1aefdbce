--TEST--
Keys that collide in PHP's hash table cost no more than others
--INI--
max_execution_time=5
--FILE--
<?php
for ($integers = [], $i = 0; $i < 1 << 18; $i++) $integers[$i << 20] = $i;
for ($strings = [''], $i = 0; $i < 17; $i++) {
    $strings = [...array_map(fn($start) => $start . 'Ez', $strings), ...array_map(fn($start) => $start . 'FY', $strings)];
}
var_dump(count($integers), count(array_flip($strings)));
--EXPECTF--
int(262144)
int(131072)
