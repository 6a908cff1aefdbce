--TEST--
Casts and exports show the elements of an ArrayObject, not its properties
--FILE--
<?php
class Bag extends ArrayObject { public $own = 1; }
$bag = new Bag([2 => 'a', 'own' => 'element'], ArrayObject::ARRAY_AS_PROPS);
var_export([$bag, SplFixedArray::fromArray([1])]);
echo json_encode([(array) $bag, $bag, get_mangled_object_vars($bag), property_exists($bag, '2')]), "\n";
unset($bag->own);
var_dump($bag->own);
--EXPECTF--
array (
  0 => 
  \Bag::__set_state(array(
     2 => 'a',
     'own' => 'element',
  )),
  1 => 
  \SplFixedArray::__set_state(array(
     0 => 1,
  )),
)[{"2":"a","own":"element"},{"2":"a","own":"element"},{"own":1},true]
string(7) "element"
