--TEST--
A Traversable cannot be spread into a by-reference parameter
--FILE--
<?php
function change($first, &$second) { $second++; }
change(...new ArrayIterator([1, 2]));
change(...new ArrayIterator(['second' => 1, 'first' => 2]));
function either(int|string $value) { var_dump($value); }
either(2.0);
either(1e30);
match ("a long string\nthat is cut") {};
--EXPECTF--
Warning: Cannot pass by-reference argument 2 of change() by unpacking a Traversable, passing by-value instead in %s on line 3

Warning: Cannot pass by-reference argument 2 of change() by unpacking a Traversable, passing by-value instead in %s on line 4
int(2)
string(7) "1.0E+30"

Fatal error: Uncaught UnhandledMatchError: Unhandled match case 'a long string\nt...' in %s:8
Stack trace:
#0 {main}
  thrown in %s on line 8
