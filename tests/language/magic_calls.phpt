--TEST--
Calls through __call and __callStatic reach the right class and keep references
--FILE--
<?php
class Base {
    static function __callStatic($name, $arguments) { return 'Base ' . static::class . " $name\n"; }
    function __call($name, $arguments) { $arguments[0]++; }
}
class Derived extends Base {
    static function __callStatic($name, $arguments) { return 'Derived, ' . parent::inner(); }
}
echo Derived::outer();
$count = 1;
call_user_func_array([new Base, 'step'], [&$count]);
echo $count, "\n";
--EXPECT--
Derived, Base Derived inner
2
