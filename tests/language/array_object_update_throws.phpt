--TEST--
A compound assignment passes on what an ArrayObject's offsetGet throws
--FILE--
<?php
class Refusing extends ArrayObject {
    public function offsetGet($key): mixed { throw new Exception('refused'); }
}
foreach ([[new Refusing([1]), 0], [new ArrayObject, []]] as [$object, $key]) {
    try { $object[$key] += 1; } catch (Throwable $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
refused
Cannot access offset of type array on ArrayObject
