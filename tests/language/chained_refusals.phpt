--TEST--
A failed read for a compound assignment or a binding is the cause of another error
--FILE--
<?php
function attempt($action) {
    try { $action(); } catch (Throwable $e) { for (; $e; $e = $e->getPrevious()) echo $e::class, ': ', $e->getMessage(), "\n"; }
    echo "--\n";
}
class Refusing implements ArrayAccess {
    public $hooked = 1 { get => $this->hooked; }
    public $written = 1 { set => $value; }
    public $failing { get => throw new Exception('hook'); }
    function __get($name) { throw new Exception('magic'); }
    function offsetGet($key): mixed { throw new Exception('element'); }
    function offsetSet($key, $value): void {}
    function offsetExists($key): bool { return true; }
    function offsetUnset($key): void {}
}
foreach ([new stdClass, new Refusing] as $object) attempt(fn() => $object[0] += 1);
foreach (['hooked', 'written', 'failing', 'magic'] as $name) attempt(function () use ($object, $name) { $object->$name = &$other; });
--EXPECT--
Error: Cannot use object of type stdClass as array
Error: Cannot use object of type stdClass as array
--
Error: Cannot use object of type Refusing as array
Exception: element
--
Error: Cannot assign by reference to overloaded object
Error: Indirect modification of Refusing::$hooked is not allowed
--
Error: Indirect modification of Refusing::$written is not allowed
--
Exception: hook
--
Exception: magic
--
