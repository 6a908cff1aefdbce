--TEST--
Data that is nested too deeply gives an error
--FILE--
<?php
for ($a = $b = [], $depth = 0; $depth < 200_000; $depth++) [$a, $b] = [[$a], [$b]];
$cases = [
    '==' => fn() => $a == $b,
    '===' => fn() => $a === $b,
    '<' => fn() => $a < $b,
    'serialize' => fn() => serialize($a),
    'json_encode' => fn() => json_encode($a, depth: 1 << 30),
    'count' => fn() => count($a, COUNT_RECURSIVE),
    'array_replace_recursive' => fn() => array_replace_recursive($a, $b),
    'json_decode' => fn() => json_decode(str_repeat('[', 1_000_000), depth: 1 << 30),
    'unserialize' => fn() => unserialize(str_repeat('a:1:{i:0;', 500_000), ['max_depth' => 0]),
];
foreach ($cases as $name => $case) {
    try { $case(); } catch (Error $error) { echo "$name: {$error->getMessage()}\n"; }
}
var_dump(json_decode(str_repeat('[', 600)), json_last_error_msg());
var_dump(unserialize(str_repeat('a:1:{i:0;', 5000)));
--EXPECTF--
==: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
===: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
<: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
serialize: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
json_encode: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
count: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
array_replace_recursive: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
json_decode: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
unserialize: Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
NULL
string(28) "Maximum stack depth exceeded"

Warning: unserialize(): Maximum depth of 4096 exceeded. %s

Warning: unserialize(): Error at offset %d of %d bytes in %s
bool(false)
