--TEST--
The C locale
--FILE--
<?php
require __DIR__ . '/check.inc';
check('setlocale', [LC_ALL, LC_NUMERIC, 99], ['POSIX', ['none', 'C'], 'none', 0]);
check(fn($key) => localeconv()[$key], ['decimal_point', 'frac_digits', 'grouping']);
--EXPECT--
setlocale 6: "C" "C" false "C"
setlocale 1: "C" "C" false "C"
setlocale 99: false false false false
"decimal_point": "."
"frac_digits": 127
"grouping": []
