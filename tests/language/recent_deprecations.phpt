--TEST--
What 8.3 to 8.5 deprecate or warn about at run time
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Legacy { function __debugInfo() { return null; } function name() { return get_class() . get_parent_class(); } }
$list = ['' => 1];
attempt(
    function () { $s = 'a9'; $s++; return $s; }, function () { $s = '-'; $s++; return $s; }, function () { $s = ''; $s--; return $s; }, function () { $s = 'a'; $s--; return $s; },
    function () { $b = true; $b++; $n = null; $n--; }, fn() => $list[null], fn() => array_key_exists(null, $list), fn() => [null => 1], fn() => isset($list[null]),
    fn() => (int) 1e30, fn() => (int) NAN, fn() => (string) NAN, fn() => (bool) NAN, fn() => (array) NAN, fn() => (int) '1e30', fn() => 1e30 % 3, fn() => 0 ** -1,
    function () { [$a] = 1; [$b] = null; [$c] = 'x'; }, fn() => chr(300), fn() => ord('ab'), fn() => ord(''), fn() => E_STRICT, fn() => new Legacy()->name(),
    fn() => print_r(new Legacy, true), fn() => define('PHP_EOL', 1), fn() => Closure::bind(static fn() => 1, new Legacy), fn() => (fn() => 1)->bindTo(null, 'stdClass'),
    fn() => new ReflectionMethod('Legacy::name')->name, fn() => exit([]), fn() => Legacy::{1 + 1 > 0 ? 'X' : 1}, fn() => Legacy::{$list},
);
--EXPECTF--
Deprecated: Increment on non-numeric string is deprecated, use str_increment() instead in %s on line 6
'b0'

Deprecated: Increment on non-numeric string is deprecated, use str_increment() instead in %s on line 6
'-'

Deprecated: Decrement on empty string is deprecated as non-numeric in %s on line 6
-1

Deprecated: Decrement on non-numeric string has no effect and is deprecated in %s on line 6
'a'

Warning: Increment on type bool has no effect, this will change in the next major version of PHP in %s on line 7

Warning: Decrement on type null has no effect, this will change in the next major version of PHP in %s on line 7
NULL

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 7
1

Deprecated: Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead in %s on line 7
true

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 7
array ( '' => 1, )

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 7
true

Warning: The float 1.0E+30 is not representable as an int, cast occurred in %s on line 8
5076964154930102272

Warning: The float NAN is not representable as an int, cast occurred in %s on line 8
0

Warning: unexpected NAN value was coerced to string in %s on line 8
'NAN'

Warning: unexpected NAN value was coerced to bool in %s on line 8
true

Warning: unexpected NAN value was coerced to array in %s on line 8
array ( 0 => NAN, )
9223372036854775807

Warning: The float 1.0E+30 is not representable as an int, cast occurred in %s on line 8
1

Deprecated: Power of base 0 and negative exponent is deprecated in %s on line 8
INF

Warning: Cannot use int as array in %s on line 9

Warning: Cannot use string as array in %s on line 9
NULL

Deprecated: chr(): Providing a value not in-between 0 and 255 is deprecated, this is because a byte value must be in the [0, 255] interval. The value used will be constrained using % 256 in %s on line 9
','

Deprecated: ord(): Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead in %s on line 9
97

Deprecated: ord(): Providing an empty string is deprecated in %s on line 9
0

Deprecated: Constant E_STRICT is deprecated since 8.4, the error level was removed in %s on line 9
2048

Deprecated: Calling get_class() without arguments is deprecated in %s on line 3

Deprecated: Calling get_parent_class() without arguments is deprecated in %s on line 3
'Legacy'

Deprecated: Returning null from Legacy::__debugInfo() is deprecated, return an empty array instead in %s on line 10
'Legacy Object ( ) '

Warning: Constant PHP_EOL already defined, this will be an error in PHP 9 in %s on line 10
false

Warning: Cannot bind an instance to a static closure, this will be an error in PHP 9 in %s on line 10
NULL

Warning: Cannot bind closure to scope of internal class stdClass, this will be an error in PHP 9 in %s on line 10
NULL

Deprecated: Calling ReflectionMethod::__construct() with 1 argument is deprecated, use ReflectionMethod::createFromMethodName() instead in %s on line 11
'name'
TypeError: exit(): Argument #1 ($status) must be of type string|int, array given
Error: Undefined constant Legacy::X
TypeError: Cannot use value of type array as class constant name
