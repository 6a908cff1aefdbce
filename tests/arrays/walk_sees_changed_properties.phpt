--TEST--
array_walk over an object takes each property as the callback has left it
--FILE--
<?php
#[AllowDynamicProperties]
class Row { public $a = 1; private $b = 2; public $c = 3; function change() { $this->b = 20; unset($this->c); } }
$row = new Row;
[$row->d, $row->{7}, $row->e] = [4, 5, 6];
for ($round = 0; $round < 2; $round++) {
    array_walk($row, function (&$value, $key) use ($row) {
        if ($key === 'a') {
            $row->change();
            $row->d *= 10;
            unset($row->e);
        }
        if ($key === 'd') var_dump($row->d, get_object_vars($row));
        $value++;
    });
}
var_dump($row);
--EXPECT--
int(40)
array(3) {
  ["a"]=>
  int(2)
  ["d"]=>
  &int(40)
  [7]=>
  int(5)
}
int(410)
array(3) {
  ["a"]=>
  int(3)
  ["d"]=>
  &int(410)
  [7]=>
  int(6)
}
object(Row)#1 (4) {
  ["a"]=>
  int(3)
  ["b":"Row":private]=>
  int(21)
  ["d"]=>
  int(411)
  ["7"]=>
  int(7)
}
