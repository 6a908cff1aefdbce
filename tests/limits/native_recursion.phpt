--TEST--
Endless recursion through native code throws
--FILE--
<?php
$cases = [];
$cases['callback'] = function () {
    function mapped($n) { return array_map('mapped', [$n]); }
    mapped(1);
};
$cases['__get'] = function () {
    new class { function __get($name) { return $this->{$name + 1}; } }->{1};
};
$cases['__toString'] = function () {
    (string) new class { function __toString() { return "$this"; } };
};
$cases['__destruct'] = function () {
    new class { function __destruct() { new self; } };
};
$cases['__clone'] = function () {
    clone new class { function __clone() { clone $this; } };
};
$cases['hook'] = function () {
    new class { public $value { get => new self()->value; } }->value;
};
$cases['getIterator'] = function () {
    foreach (new class implements IteratorAggregate { function getIterator(): Traversable { return new self; } } as $_);
};
$cases['__serialize'] = function () {
    class Endless { function __serialize() { return [new self]; } }
    serialize(new Endless);
};
$cases['generator'] = function () {
    function items() { foreach (items() as $item) yield $item; }
    items()->current();
};
$cases['fiber'] = function () {
    new Fiber(fn() => mapped(1))->start();
};
$cases['eval'] = function () {
    function evaluated() { eval('evaluated();'); }
    evaluated();
};
foreach ($cases as $name => $case) {
    try { $case(); } catch (Error $error) { echo "$name: {$error->getMessage()}\n"; }
}
--EXPECTF--
callback: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
__get: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
__toString: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
__destruct: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
__clone: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
hook: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
getIterator: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
__serialize: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
generator: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
fiber: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
eval: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
