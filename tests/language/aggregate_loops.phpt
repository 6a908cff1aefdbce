--TEST--
A loop over an aggregate sees what is done to its iterator, and not to the array it was made from
--FILE--
<?php
class Bag implements IteratorAggregate {
    public $kept;
    function __construct(public array $items, private bool $keeps = false) {}
    function getIterator(): Iterator { $iterator = new ArrayIterator($this->items); if ($this->keeps) $this->kept = $iterator; return $iterator; }
}
$shared = 'b';
$bag = new Bag(['x' => 'a', 5 => &$shared, "\0y" => 'c']);
foreach ($bag as $key => $value) { echo json_encode([$key, $value]); $bag->items[] = 'late'; $shared = 'B'; }
echo "\n";
$bag = new Bag([1, 2, 3, 4], keeps: true);
foreach ($bag as $value) { echo $value; $bag->kept->next(); }
--EXPECT--
["x","a"][5,"B"]["\u0000y","c"]
13
