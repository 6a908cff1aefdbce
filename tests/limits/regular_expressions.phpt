--TEST--
A catastrophic pattern meets one of PCRE's limits
--FILE--
<?php
var_dump(preg_match('/^(a+)+$/', str_repeat('a', 50) . 'b'), preg_last_error_msg());
var_dump(preg_match('/^(a|b)*$/', str_repeat('a', 1_000_000)), preg_last_error_msg());
var_dump(preg_match('/' . str_repeat('(', 10_000) . '/', ''));
--EXPECTF--
bool(false)
string(25) "Backtrack limit exhausted"
bool(false)
string(25) "JIT stack limit exhausted"

Warning: preg_match(): Compilation failed: parentheses are too deeply nested at offset %d in %s
bool(false)
