--TEST--
A loop over a Traversable takes an object id, and an aggregate's generator is only an iterator to yield from
--FILE--
<?php
function numbers() { yield spl_object_id(new stdClass); return 'result'; }
class Numbers implements IteratorAggregate { function getIterator(): Generator { return numbers(); } }
function delegating() { var_dump(yield from new Numbers); }

foreach (numbers() as $id) var_dump($id);
foreach (new Numbers as $id) var_dump($id);
var_dump(iterator_to_array(numbers()), [...delegating()]);
$map = new WeakMap;
$map[$map] = 1;
foreach ($map as $value) var_dump(spl_object_id(new stdClass));
--EXPECT--
int(3)
int(4)
NULL
array(1) {
  [0]=>
  int(2)
}
array(1) {
  [0]=>
  int(2)
}
int(5)
