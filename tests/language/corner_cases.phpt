--TEST--
Numeric property names, the class that a callable names, and comparing enums
--FILE--
<?php
foreach ((object) [1] as $key => $value) var_dump($key);
var_dump((array) new ArrayObject((object) [1]));

class Base { static function name() { return static::class; } }
class Derived extends Base { static function ask() { return call_user_func(['Base', 'name']); } }
echo Derived::ask(), "\n";

enum Suit { case Hearts; case Spades; }
var_dump(Suit::Hearts < Suit::Spades, Suit::Hearts > Suit::Spades, Suit::Hearts <= Suit::Hearts);

trait Limited { const LIMIT = 1; }
var_dump(defined('Limited::LIMIT'));

function takes($first, &$second = null, $third = null) {}
foreach ([fn () => takes(1, third: 3, second: 2), fn () => takes(1, 2, third: 3)] as $call) {
    try { $call(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
takes(...[1, 2]);
--EXPECTF--
string(1) "0"

Deprecated: ArrayObject::__construct(): Using an object as a backing array for ArrayObject is deprecated, as it allows violating class constraints and invariants in %s on line 3
array(1) {
  [0]=>
  int(1)
}
Base
bool(false)
bool(false)
bool(true)
bool(false)
takes(): Argument #2 ($second) could not be passed by reference
takes(): Argument #2 ($second) could not be passed by reference
