--TEST--
A copy shares the element or property that an inlined call holds by reference
--FILE--
<?php
function copiesArray(array &$list, &$element) { $copy = $list; $copy[0] = 0; $element++; return $copy[1] - $element; }
function copiesObject($object, &$property) { $copy = clone $object; $property++; return $copy->count - $property; }
class Counter { public int $count = 0; }
function main() {
    [$list, $counter, $lag] = [[0, 0], new Counter, 0];
    for ($round = 0; $round < 300000; $round++) {
        $lag += copiesArray($list, $list[1]) + copiesObject($counter, $counter->count);
    }
    var_dump($lag);
}
main();
--EXPECT--
int(0)
