--TEST--
What 8.3 to 8.5 deprecate in source
--FILE--
<?php
foreach ([
    'function a(int $x = null) {}', 'function b(?int $x = null, $y) {}', 'class _ {}', '(integer) 1; (boolean) 1; (double) 1; (binary) 1;',
    'switch (1) { case 1; default; }', 'function c() { return `true`; }', 'class S { function __sleep() {} function __wakeup() {} }',
    'class P { function __construct(final public int $x, final $y) {} }', 'function d() { return $http_response_header; }',
    'class T { const int A = 1; } echo T::{"A"}, new ArrayObject([2])[0], new class { const B = 3; }::B;',
    'function e() { static $x = new stdClass, $y = strlen(PHP_EOL . time()) > 0; return $y; } echo e();',
] as $source) {
    eval($source);
}
--EXPECTF--
Deprecated: a(): Implicitly marking parameter $x as nullable is deprecated, the explicit nullable type must be used instead in %s(9) : eval()'d code on line 1

Deprecated: b(): Optional parameter $x declared before required parameter $y is implicitly treated as a required parameter in %s(9) : eval()'d code on line 1

Deprecated: Using "_" as a class name is deprecated since 8.4 in %s(9) : eval()'d code on line 1

Deprecated: Non-canonical cast (integer) is deprecated, use the (int) cast instead in %s(9) : eval()'d code on line 1

Deprecated: Non-canonical cast (boolean) is deprecated, use the (bool) cast instead in %s(9) : eval()'d code on line 1

Deprecated: Non-canonical cast (double) is deprecated, use the (float) cast instead in %s(9) : eval()'d code on line 1

Deprecated: Non-canonical cast (binary) is deprecated, use the (string) cast instead in %s(9) : eval()'d code on line 1

Deprecated: Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead in %s(9) : eval()'d code on line 1

Deprecated: Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead in %s(9) : eval()'d code on line 1

Deprecated: The backtick (`) operator is deprecated, use shell_exec() instead in %s(9) : eval()'d code on line 1

Deprecated: The predefined locally scoped $http_response_header variable is deprecated, call http_get_last_response_headers() instead in %s(9) : eval()'d code on line 1
1231
