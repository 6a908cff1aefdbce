--TEST--
A reflector's name and class cannot be assigned
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Mirror extends ReflectionMethod { public $own; }
$mirror = new Mirror('Exception', 'getCode');
attempt(fn() => $mirror->name = 'x', fn() => $mirror->class = 'x', fn() => $mirror->own = 'x', fn() => $mirror->name, fn() => new ReflectionProperty('ReflectionClass', 'name')->getAttributes());
--EXPECT--
ReflectionException: Cannot set read-only property Mirror::$name
ReflectionException: Cannot set read-only property Mirror::$class
'x'
'getCode'
array ( )
