--TEST--
An ArrayObject shares its elements with its iterators, and can be written through
--FILE--
<?php
$object = new ArrayObject(['b' => 2, 'a' => null]);
$object['list'][] = 1;
$object['b']++;
$object[] = 'last';
echo json_encode([$object, isset($object['a']), $object->offsetExists('a'), count($object)]), "\n";
foreach ($object as $key => $value) {
    if ($key === 'b') for ($i = 0; $i < 3; $i++) $object["more$i"] = $i;
    echo $key, ' ';
}
$object->uksort(fn($left, $right) => strcmp($right, $left));
echo "\n", serialize($object), "\n";

$bag = new ArrayObject(['n' => 1], ArrayObject::ARRAY_AS_PROPS);
$bag->n += 2;
$bag->tags[] = 'x';
$bag->gone = true;
unset($bag->gone);
echo json_encode([$bag->n, isset($bag->tags), $bag->missing ?? 'none', $bag->getArrayCopy()]), "\n";
--EXPECT--
[{"b":3,"a":null,"list":[1],"0":"last"},false,true,4]
b a list 0 more0 more1 more2 
O:11:"ArrayObject":4:{i:0;i:0;i:1;a:7:{s:5:"more2";i:2;s:5:"more1";i:1;s:5:"more0";i:0;s:4:"list";a:1:{i:0;i:1;}s:1:"b";i:3;s:1:"a";N;i:0;s:4:"last";}i:2;a:0:{}i:3;N;}
[3,true,"none",{"n":3,"tags":["x"]}]
