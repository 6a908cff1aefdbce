--TEST--
An initializer that fails leaves the object as it was
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Base { public $a = 1; public $b; }
class Wider extends Base { public $c; }
class Same extends Base {}
$class = new ReflectionClass(Base::class);
$ghost = $class->newLazyGhost(function ($o) { $o->a = 5; $o->b = 6; throw new Exception('no'); });
$class->getProperty('b')->setRawValueWithoutLazyInitialization($ghost, 3);
attempt(fn() => $ghost->a, fn() => $ghost->b, fn() => $class->isUninitializedLazyObject($ghost));
attempt(
    fn() => $class->newLazyGhost(fn() => 1)->a,
    fn() => $class->newLazyProxy(fn() => null)->a,
    fn() => $class->newLazyProxy(fn() => true)->a,
    fn() => $class->newLazyProxy(fn($o) => $o)->a,
    fn() => $class->newLazyProxy(fn() => new Wider)->a,
    fn() => (new ReflectionClass(Wider::class))->newLazyProxy(fn() => new Base)->a,
    fn() => (new ReflectionClass(Same::class))->newLazyProxy(fn() => new Base)->a,
    fn() => $class->newLazyGhost(fn($o) => $class->resetAsLazyGhost($o, fn() => null))->a,
    fn() => $class->resetAsLazyGhost($ghost, fn() => null),
    fn() => $class->resetAsLazyGhost(new stdClass, fn() => null),
    fn() => $class->initializeLazyObject(new stdClass),
    fn() => $class->newLazyGhost(fn() => null, 1),
    fn() => $class->newLazyGhost(fn() => null, ReflectionClass::SKIP_DESTRUCTOR),
    fn() => $class->newLazyGhost('missing'),
    fn() => (new ReflectionClass(ArrayObject::class))->newLazyGhost(fn() => null),
    fn() => (new ReflectionClass(Countable::class))->newLazyGhost(fn() => null),
    fn() => (new ReflectionClass(Failure::class))->newLazyGhost(fn() => null),
    fn() => (new ReflectionClass(stdClass::class))->newLazyGhost(fn() => print 'never'),
);
class Failure extends LogicException {}
--EXPECT--
Exception: no
3
true
TypeError: Lazy object initializer must return NULL or no value
TypeError: Lazy proxy factory must return an instance of a class compatible with Base, null returned
TypeError: Lazy proxy factory must return an instance of a class compatible with Base, true returned
Error: Lazy proxy factory must return a non-lazy object
TypeError: The real instance class Wider is not compatible with the proxy class Base. The proxy must be a instance of the same class as the real instance, or a sub-class with no additional properties, and no overrides of the __destructor or __clone methods.
TypeError: The real instance class Base is not compatible with the proxy class Wider. The proxy must be a instance of the same class as the real instance, or a sub-class with no additional properties, and no overrides of the __destructor or __clone methods.
1
Error: Can not reset an object while it is being initialized
ReflectionException: Object is already lazy
TypeError: ReflectionClass::resetAsLazyGhost(): Argument #1 ($object) must be of type Base, stdClass given
TypeError: ReflectionClass::initializeLazyObject(): Argument #1 ($object) must be of type Base, stdClass given
ReflectionException: ReflectionClass::newLazyGhost(): Argument #2 ($options) contains invalid flags
ReflectionException: ReflectionClass::newLazyGhost(): Argument #2 ($options) does not accept ReflectionClass::SKIP_DESTRUCTOR
TypeError: ReflectionClass::newLazyGhost(): Argument #1 ($initializer) must be a valid callback, function "missing" not found or invalid function name
Error: Cannot make instance of internal class lazy: ArrayObject is internal
Error: Cannot make instance of internal class lazy: Countable is internal
Error: Cannot make instance of internal class lazy: Failure inherits internal class LogicException
(object) array( )
