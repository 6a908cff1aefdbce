--TEST--
empty warns of NAN, and get_object_vars keeps the reference that a hook returns
--FILE--
<?php
class Box { public $item = 1 { &get { return $this->item; } } }
function is_blank($value) { return [empty($value), empty([$value][0])]; }
echo json_encode(is_blank(NAN)), "\n";
$box = new Box;
var_dump(get_object_vars($box));
--EXPECTF--

Warning: unexpected NAN value was coerced to bool in %s on line 3

Warning: unexpected NAN value was coerced to bool in %s on line 3
[false,false]
array(1) {
  ["item"]=>
  &int(1)
}
