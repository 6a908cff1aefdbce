--TEST--
A destructor that runs while a loop is unwound finds no trace of the loop
--FILE--
<?php
class Plain { public $x = 1; }
class Resetter {
    function __destruct() {
        (new ReflectionClass(Plain::class))->resetAsLazyGhost(new Plain, function () {});
        echo "reset\n";
    }
}
function first() { foreach ([new Resetter, 2] as &$value) { unset($value); throw new Exception; } }
function last() { foreach (array_merge(range(1, 20), [new Resetter]) as &$value) throw new Exception; }
foreach (['first', 'last', 'last', 'last'] as $loop) {
    try { $loop(); } catch (Exception) { echo "caught\n"; }
}
--EXPECT--
reset
caught
reset
caught
reset
caught
reset
caught
