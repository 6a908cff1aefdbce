--TEST--
Dumps and clones of lazy objects
--FILE--
<?php
class Box { public int $size; public $label = 'none'; function __clone() { echo "cloned\n"; } }
$class = new ReflectionClass(Box::class);
$ghost = $class->newLazyGhost(function (Box $box) { var_dump($box); $box->size = 1; });
$proxy = $class->newLazyProxy(function (Box $box) { var_dump($box); $real = new Box; $real->size = 2; return $real; });
var_dump($ghost, $proxy);
echo $ghost->size, $proxy->size, "\n";
var_dump($ghost, $proxy, clone $proxy);
print_r($proxy);
var_dump($class->initializeLazyObject($proxy) === $proxy, $class->isUninitializedLazyObject($proxy));
--EXPECT--
lazy ghost object(Box)#3 (0) {
  ["size"]=>
  uninitialized(int)
}
lazy proxy object(Box)#5 (0) {
  ["size"]=>
  uninitialized(int)
}
object(Box)#3 (1) {
  ["size"]=>
  uninitialized(int)
  ["label"]=>
  string(4) "none"
}
1object(Box)#5 (0) {
  ["size"]=>
  uninitialized(int)
}
2
cloned
object(Box)#3 (2) {
  ["size"]=>
  int(1)
  ["label"]=>
  string(4) "none"
}
lazy proxy object(Box)#5 (1) {
  ["instance"]=>
  object(Box)#2 (2) {
    ["size"]=>
    int(2)
    ["label"]=>
    string(4) "none"
  }
}
lazy proxy object(Box)#4 (1) {
  ["instance"]=>
  object(Box)#6 (2) {
    ["size"]=>
    int(2)
    ["label"]=>
    string(4) "none"
  }
}
Box Object
(
    [instance] => Box Object
        (
            [size] => 2
            [label] => none
        )

)
bool(false)
bool(false)
