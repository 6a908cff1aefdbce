--TEST--
Callables in constant expressions, and how Reflection prints them
--FILE--
<?php
namespace App;
require __DIR__ . '/attempt.inc';
class Base { static function who() { return static::class; } function own() {} static function __callStatic($name, $arguments) {} }
class Derived extends Base {
    const INHERITED = parent::who(...);
    function unbound($callable = self::own(...)) {}
}
const FOLDED = ('str' . 'len')(...);
function magic($callable = Base::missing(...)) {}
attempt(fn() => (FOLDED)('abc'), Derived::INHERITED, fn() => new Derived()->unbound(), magic(...));
function defaults($a = static function () {}, $b = strlen(...), $c = 1 + 2 + FOLDED, $d = Derived::INHERITED) {}
echo implode("\n", new \ReflectionFunction('App\defaults')->getParameters());
--EXPECT--
3
'App\\Base'
Error: Non-static method App\Base::own() cannot be called statically
Error: Creating a callable for the magic __callStatic() method is not supported in constant expressions
Parameter #0 [ <optional> $a = Closure({closure:App\defaults():12}) ]
Parameter #1 [ <optional> $b = App\strlen(...) ]
Parameter #2 [ <optional> $c = 3 + App\FOLDED ]
Parameter #3 [ <optional> $d = \App\Derived::INHERITED ]
