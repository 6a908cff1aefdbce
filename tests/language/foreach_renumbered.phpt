--TEST--
A loop by reference keeps its place when the array is renumbered
--FILE--
<?php
function walk(array $items, Closure $change) {
    foreach ($items as &$item) {
        echo $item;
        $change($items, $item);
    }
    echo ' ', implode($items), "\n";
}
foreach ([['a', 'b', 'c', 'd'], ['x' => 'a', 5 => 'b', 'y' => 'c', 'd']] as $items) {
    walk($items, fn (&$items) => array_shift($items));
    walk($items, fn (&$items, $item) => $item == 'b' && array_unshift($items, 1, 2) && array_unshift($items, 0));
    walk($items, function (&$items, $item) { if ($item == 'c') array_splice($items, 2, 1); });
}
--EXPECT--
abcd 
abcd 012abcd
abcd abd
abcd 
abcd 012abcd
abcd abd
