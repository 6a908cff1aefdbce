--TEST--
A trace shows the named arguments that a variadic parameter collected
--FILE--
<?php
function open($host, ...$options) { debug_print_backtrace(); }
function login(#[SensitiveParameter] ...$secrets) { debug_print_backtrace(); }
open('example', 1, timeout: 2);
login('a', key: 'b');
--EXPECTF--
#0 %s(4): open('example', 1, timeout: 2)
#0 %s(5): login(Object(SensitiveParameterValue), key: Object(SensitiveParameterValue))
