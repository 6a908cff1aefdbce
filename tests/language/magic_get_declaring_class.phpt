--TEST--
An ill-typed result of __get is blamed on the class that declares the property
--FILE--
<?php
class Base { public int $count; }
class Child extends Base {
    function __construct() { unset($this->count); }
    function __get($name) { return null; }
}
try { new Child()->count; } catch (TypeError $error) { echo $error->getMessage(); }
--EXPECT--
Value of type null returned from Base::__get() must be compatible with unset property Base::$count of type int
