--TEST--
Lists, stacks, queues, fixed arrays and object sets
--FILE--
<?php
foreach ([new SplDoublyLinkedList(), new SplQueue(), new SplStack()] as $list) {
    foreach ([1, 2, 3] as $number) $list[] = $number;
    $list->add(1, 'x');
    unset($list[3]);
    echo json_encode([iterator_to_array($list), $list[0], $list->top(), $list->getIteratorMode()]), serialize($list), "\n";
    $list->setIteratorMode($list->getIteratorMode() | SplDoublyLinkedList::IT_MODE_DELETE);
    foreach ($list as $key => $item) echo "$key=$item ";
    try { $list->pop(); } catch (RuntimeException $e) { echo $e->getMessage(), "\n"; }
}
$fixed = SplFixedArray::fromArray([2 => 'c', 0 => 'a']);
$fixed->setSize(4);
echo json_encode([$fixed, isset($fixed[1]), iterator_to_array($fixed), unserialize(serialize($fixed))]), "\n";
try { $fixed[4] = 1; } catch (Exception $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }

$set = new SplObjectStorage();
[$a, $b] = [new stdClass(), new ArrayObject()];
$set[$a] = 'first';
$set[$b] = null;
foreach ($set as $index => $object) echo $index, ' ', $object::class, ' ', json_encode($set->getInfo()), "\n";
echo json_encode([isset($set[$a]), isset($set[$b]), $set->offsetExists($b), $set->removeAll(clone $set)]), "\n";
--EXPECT--
[[1,"x",2],1,2,0]O:19:"SplDoublyLinkedList":3:{i:0;i:0;i:1;a:3:{i:0;i:1;i:1;s:1:"x";i:2;i:2;}i:2;a:0:{}}
0=1 0=x 0=2 Can't pop from an empty datastructure
[[1,"x",2],1,2,4]O:8:"SplQueue":3:{i:0;i:4;i:1;a:3:{i:0;i:1;i:1;s:1:"x";i:2;i:2;}i:2;a:0:{}}
0=1 0=x 0=2 Can't pop from an empty datastructure
[{"2":3,"1":2,"0":"x"},3,3,6]O:8:"SplStack":3:{i:0;i:6;i:1;a:3:{i:0;s:1:"x";i:1;i:2;i:2;i:3;}i:2;a:0:{}}
2=3 1=2 0=x Can't pop from an empty datastructure
[["a",null,"c",null],false,["a",null,"c",null],["a",null,"c",null]]
OutOfBoundsException: Index invalid or out of range
0 stdClass "first"
1 ArrayObject null
[true,true,true,0]
