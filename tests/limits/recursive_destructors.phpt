--TEST--
A chain whose destructors release each other throws once
--FILE--
<?php
class Node { function __construct(public $next) {} function __destruct() { $this->next = null; } }
function holder($next) { try { yield; } finally { $next = null; } }
foreach ([fn($next) => new Node($next), function ($next) { ($generator = holder($next))->current(); return $generator; }] as $link) {
    for ($chain = null, $length = 0; $length < 100_000; $length++) $chain = $link($chain);
    try { $chain = null; } catch (Error $error) { var_dump($error->getMessage(), $error->getPrevious()); }
}
--EXPECTF--
string(%d) "Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?"
NULL
string(%d) "Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?"
NULL
