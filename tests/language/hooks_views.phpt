--TEST--
Which views of an object go through its hooks
--FILE--
<?php
class Name { public $first = 'a' { get => ucfirst($this->first); } public $full { get => "$this->first $this->last"; } public $last = 'b'; public $sink { set {} } protected $secret { get => 's'; } }
class Titled extends Name { public $title = 't'; public $last = 'c' { get => parent::$last::get() . '!'; } }
foreach ([new Name, new Titled] as $name) {
    var_dump($name);
    var_export($name);
    echo json_encode($name), json_encode((array) $name), json_encode(get_object_vars($name)), serialize($name), "\n";
    foreach ($name as $key => $value) { echo "$key=$value "; }
}
--EXPECT--
object(Name)#1 (2) {
  ["first"]=>
  string(1) "a"
  ["last"]=>
  string(1) "b"
}
\Name::__set_state(array(
   'first' => 'A',
   'full' => 'A b',
   'last' => 'b',
   'secret' => 's',
)){"first":"A","full":"A b","last":"b"}{"first":"a","last":"b"}{"first":"A","full":"A b","last":"b"}O:4:"Name":2:{s:5:"first";s:1:"a";s:4:"last";s:1:"b";}
first=A full=A b last=b object(Titled)#2 (3) {
  ["first"]=>
  string(1) "a"
  ["last"]=>
  string(1) "c"
  ["title"]=>
  string(1) "t"
}
\Titled::__set_state(array(
   'first' => 'A',
   'full' => 'A c!',
   'last' => 'c!',
   'secret' => 's',
   'title' => 't',
)){"first":"A","full":"A c!","last":"c!","title":"t"}{"first":"a","last":"c","title":"t"}{"first":"A","full":"A c!","last":"c!","title":"t"}O:6:"Titled":3:{s:5:"first";s:1:"a";s:4:"last";s:1:"c";s:5:"title";s:1:"t";}
first=A full=A c! last=c! title=t
