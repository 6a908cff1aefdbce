--TEST--
Calls that PHP shows although no source declares or makes them
--FILE--
<?php
declare(strict_types=1);
function report(Closure $action) {
    try { $action(); } catch (Throwable $thrown) { echo $thrown->getMessage(), "\n", strtok($thrown->getTraceAsString(), "\n"), "\n"; }
}
#[Attribute] class Route { function __construct(int $priority) {} }
#[Route('1')]
function handler() {}
report(fn() => new ReflectionFunction('handler')->getAttributes()[0]->newInstance());

class Base { public int $size; }
class Derived extends Base { public int $size { get => parent::$size::get(); set { parent::$size::set(value: $value); } } }
report(fn() => new Derived()->size);
$derived = new Derived;
report(fn() => $derived->size = '1');

$closure = function (&$a, $b = 2, $c = 3) { $a = debug_backtrace()[1]['function'] . $b . $c; };
$closure->__invoke($result, c: 4);
var_dump($result, $closure->__invoke(...) === $closure);

class Magic {
    #[NoDiscard] function __call($name, $arguments) { return 1; }
    #[Deprecated] static function __callStatic($name, $arguments) {}
}
new Magic()->kept();
Magic::old();
echo new ReflectionFunction(new Magic()->supplied(...));
--EXPECTF--
Route::__construct(): Argument #1 ($priority) must be of type int, string given, called in %s on line 7
#0 %s(7): Route->__construct('1')
Typed property Derived::$size must not be accessed before initialization
#0 %s(12): Base->$size::get()
Derived::$size::set(): Argument #1 ($value) must be of type int, string given, called in %s on line 15
#0 %s(15): Derived->$size::set('1')
string(10) "__invoke24"
bool(true)

Warning: The return value of method Magic::kept() should either be used or intentionally ignored by casting it as (void) in %s on line 25

Deprecated: Method Magic::old() is deprecated in %s on line 26
Closure [ <internal> public method supplied ] {

  - Parameters [1] {
    Parameter #0 [ <optional> mixed ...$arguments ]
  }
}
