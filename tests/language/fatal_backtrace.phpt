--TEST--
A fatal error shows the calls that led to it
--INI--
fatal_error_backtraces=1
--FILE--
<?php
register_shutdown_function(fn() => print_r(array_column(error_get_last()['trace'], 'function')));
function declare_twice(#[SensitiveParameter] $secret, $plain) { eval('class Twice {} class Twice {}'); }
array_map(fn($n) => declare_twice('key', $n), [1]);
--EXPECTF--
Fatal error: Cannot redeclare class Twice (previously declared in %s(3) : eval()'d code:1) in %s(3) : eval()'d code on line 1
Stack trace:
#0 %s(3): eval()
#1 %s(4): declare_twice(Object(SensitiveParameterValue), 1)
#2 [internal function]: {closure:%s:4}(1)
#3 %s(4): array_map(Object(Closure), Array)
#4 {main}
Array
(
    [0] => eval
    [1] => declare_twice
    [2] => {closure:%s:4}
    [3] => array_map
)
