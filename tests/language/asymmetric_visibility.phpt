--TEST--
Writes need the set visibility
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Owner { public private(set) int $a = 1; protected(set) array $b = []; public private(set) static int $c = 0; private(set) object $d; public(set) readonly int $e;
    function __construct() { $this->d = new stdClass; } static function bump() { return ++self::$c; } }
class Heir extends Owner { function a() { return $this->a = 2; } function b() { return $this->b[] = 2; } }
$o = new Heir;
attempt(
    fn() => $o->a = 2, fn() => $o->a++, fn() => $o->b[] = 1, $o->a(...), $o->b(...), fn() => $o->d->x = 1, fn() => $o->e = 1, fn() => $o->e = 2,
    function () use ($o) { unset($o->a); }, function () use ($o) { unset($o->b[0]); }, function () use ($o) { $r = &$o->a; },
    fn() => sort($o->b),
    fn() => Owner::$c = 1, fn() => Owner::$c++, function () { $r = &Owner::$c; }, Owner::bump(...),
    fn() => (string) new ReflectionProperty('Owner', 'a'), fn() => Reflection::getModifierNames((new ReflectionProperty('Owner', 'b'))->getModifiers()),
);
--EXPECT--
Error: Cannot modify private(set) property Owner::$a from global scope
Error: Cannot modify private(set) property Owner::$a from global scope
Error: Cannot indirectly modify protected(set) property Owner::$b from global scope
Error: Cannot modify private(set) property Owner::$a from scope Heir
2
1
1
Error: Cannot modify readonly property Owner::$e
Error: Cannot unset private(set) property Owner::$a from global scope
Error: Cannot indirectly modify protected(set) property Owner::$b from global scope
Error: Cannot indirectly modify private(set) property Owner::$a from global scope
Error: Cannot indirectly modify protected(set) property Owner::$b from global scope
Error: Cannot modify private(set) property Owner::$c from global scope
Error: Cannot indirectly modify private(set) property Owner::$c from global scope
Error: Cannot indirectly modify private(set) property Owner::$c from global scope
1
'Property [ final public private(set) int $a = 1 ] '
array ( 0 => 'public', 1 => 'protected(set)', )
