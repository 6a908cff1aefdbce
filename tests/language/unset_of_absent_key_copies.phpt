--TEST--
Unsetting a key that a shared array lacks still copies it, so both copies hold its references
--FILE--
<?php
function try_with(array $original) {
    $alias = &$original[0];
    $copy = $original;
    unset($copy['absent'], $alias);
    $copy[0] = 'changed';
    echo $original[0], "\n";
}
try_with([1, 2]);
try_with(range(1, 100));
try_with(['key' => 1, 0 => 2]);
--EXPECT--
changed
changed
changed
