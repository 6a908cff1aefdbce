--TEST--
Attributes on constants, and what is deprecated
--FILE--
<?php
require __DIR__ . '/attempt.inc';
#[Attribute(Attribute::TARGET_CONSTANT)] class Unit { function __construct(public $name) {} }
#[Attribute(Attribute::TARGET_CLASS)] class Entity {}
#[Unit('m'), Entity] const LENGTH = 1;
#[Deprecated('use LENGTH', since: '2')] const SIZE = 2;
#[Deprecated(ITSELF)] const ITSELF = 'itself';
#[Deprecated('gone')] trait Old {}
class User { use Old; #[Deprecated] const A = 1; const B = self::A + SIZE; }
enum Suit { #[Deprecated(since: '3')] case Cup; }
for ($i = 0; $i < 2; $i++) { echo SIZE, constant('SIZE'), ITSELF, User::B, Suit::Cup->name, "\n"; }
$length = new ReflectionConstant('LENGTH');
define('PLAIN', 3);
attempt(
    fn() => $length->getAttributes()[0]->newInstance(), fn() => $length->getAttributes()[1]->newInstance(), fn() => $length->getAttributes('Unit')[0]->getTarget(),
    fn() => [$length->isDeprecated(), $length->getFileName() === __FILE__, new ReflectionConstant('PLAIN')->getFileName() === __FILE__],
    fn() => [(string) new ReflectionConstant('SIZE'), new ReflectionConstant('PHP_EOL')->getFileName(), defined('SIZE')],
);
--EXPECTF--
Deprecated: Trait Old used by User is deprecated, gone in %s on line 9

Deprecated: Constant SIZE is deprecated since 2, use LENGTH in %s on line 11
2
Deprecated: Constant SIZE is deprecated since 2, use LENGTH in %s on line 11
2
Deprecated: Constant ITSELF is deprecated, itself in %s on line 11
itself
Deprecated: Constant User::A is deprecated in %s on line 9

Deprecated: Constant SIZE is deprecated since 2, use LENGTH in %s on line 9
3
Deprecated: Enum case Suit::Cup is deprecated since 3 in %s on line 11
Cup

Deprecated: Constant SIZE is deprecated since 2, use LENGTH in %s on line 11
2
Deprecated: Constant SIZE is deprecated since 2, use LENGTH in %s on line 11
2
Deprecated: Constant ITSELF is deprecated, itself in %s on line 11
itself3
Deprecated: Enum case Suit::Cup is deprecated since 3 in %s on line 11
Cup
\Unit::__set_state(array( 'name' => 'm', ))
Error: Attribute "Entity" cannot target constant (allowed targets: class)
64
array ( 0 => false, 1 => true, 2 => true, )
array ( 0 => 'Constant [ <deprecated> int SIZE ] { 2 } ', 1 => false, 2 => true, )
