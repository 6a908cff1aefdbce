--TEST--
Cloning with changed properties
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Money { function __construct(public readonly int $amount, public private(set) string $unit = 'EUR', public $note = '' { set => trim($value); }) {}
    function with(array $changes) { return clone($this, $changes); } function __clone() { echo 'clone '; } }
$money = new Money(1);
$shared = 'x';
attempt(
    fn() => $money->with(['amount' => '2', 'unit' => 'USD', 'note' => ' n ']), fn() => clone($money, ['amount' => 2]), fn() => clone($money, ['unit' => 'x']),
    fn() => $money->with(['amount' => 'x']), fn() => clone(new stdClass, [1, 'a' => 2]), fn() => clone(withProperties: ['a' => 1], object: new stdClass),
    fn() => clone(1), fn() => clone($money, 1), fn() => array_map(clone(...), [new stdClass]), fn() => clone(new stdClass, ["\0a" => 1]),
    function () use ($shared) { return clone(new stdClass, ['a' => &$shared]); }, fn() => clone(...[new stdClass]),
);
--EXPECT--
clone \Money::__set_state(array( 'amount' => 2, 'unit' => 'USD', 'note' => 'n', ))
clone Error: Cannot modify protected(set) readonly property Money::$amount from global scope
clone Error: Cannot modify private(set) property Money::$unit from global scope
clone TypeError: Cannot assign string to property Money::$amount of type int
(object) array( '0' => 1, 'a' => 2, )
(object) array( 'a' => 1, )
TypeError: clone(): Argument #1 ($object) must be of type object, int given
TypeError: clone(): Argument #2 ($withProperties) must be of type array, int given
array ( 0 => (object) array( ), )
Error: Cannot access property starting with "\0"
Error: Cannot assign by reference when cloning with updated properties
(object) array( )
