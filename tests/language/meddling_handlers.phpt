--TEST--
A write gives up if an error handler takes its container away
--FILE--
<?php
require __DIR__ . '/attempt.inc';
function meddle(&$subject, $replacement) {
    set_error_handler(function ($level, $message) use (&$subject, $replacement) { echo "$message\n"; $subject = $replacement; });
}
attempt(
    function () { $a = []; meddle($a, ['b' => 2]); $a['b'] += 1; return $a; },
    function () { $a = [false]; meddle($a, ''); $a[0][1] = 'b'; return $a; },
    function () { $a = ['text']; meddle($a, ''); $a[0][$missing] = 'b'; return $a; },
    function () { $a = new ArrayObject; meddle($a, null); $a[$missing] = 1; return $a; },
    function () { $a = new class {}; meddle($a, null); return [&$a->added]; },
    function () { meddle($other, 0); $a[$key] .= $value; return $a; },
);
--EXPECT--
Undefined array key "b"
array ( 'b' => 2, )
Automatic conversion of false to array is deprecated
''
Undefined variable $missing
String offset cast occurred
''
Undefined variable $missing
NULL
Creation of dynamic property class@anonymous::$added is deprecated
Error: Cannot create dynamic property class@anonymous::$added
Undefined variable $a
Undefined variable $key
Using null as an array offset is deprecated, use an empty string instead
Undefined array key ""
Undefined variable $value
array ( '' => '', )
