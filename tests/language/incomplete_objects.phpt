--TEST--
An object of an unknown class can be serialized again, but not used
--FILE--
<?php
set_error_handler(fn ($level, $message) => print substr($message, 0, 130) . "\n");
$object = unserialize('O:3:"Foo":1:{s:1:"a";a:0:{}}');
var_dump($object->a, isset($object->a));
$uses = [fn () => $object->a = 1, fn () => $object->a[] = 1, fn () => $object->run(), function () use ($object) { unset($object->a); }];
foreach ($uses as $use) {
    try { $use(); } catch (Error $error) { echo substr($error->getMessage(), 0, 130), "\n"; }
}
echo serialize($object), json_encode(get_object_vars($object));
--EXPECT--
main(): The script tried to access a property on an incomplete object. Please ensure that the class definition "Foo" of the object
main(): The script tried to access a property on an incomplete object. Please ensure that the class definition "Foo" of the object
NULL
bool(false)
The script tried to modify a property on an incomplete object. Please ensure that the class definition "Foo" of the object you are
The script tried to modify a property on an incomplete object. Please ensure that the class definition "Foo" of the object you are
The script tried to call a method on an incomplete object. Please ensure that the class definition "Foo" of the object you are try
The script tried to modify a property on an incomplete object. Please ensure that the class definition "Foo" of the object you are
O:3:"Foo":1:{s:1:"a";a:0:{}}{"__PHP_Incomplete_Class_Name":"Foo","a":[]}
