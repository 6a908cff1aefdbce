--TEST--
A handler makes an object lazy while a dynamic property is added to it
--FILE--
<?php
class Plain { public $x = 1; }
set_error_handler(function () {
    (new ReflectionClass(Plain::class))->resetAsLazyGhost($GLOBALS['object'], function () { echo "initialised\n"; });
});
function show($object) {
    foreach ($object as $name => $value) echo $name, ' ', json_encode($value), "\n";
}
$object = new Plain;
$object->added = 5;
show($object);
$object = new Plain;
$object->added[] = 5;
show($object);
--EXPECT--
initialised
x 1
added 5
initialised
x 1
added [5]
