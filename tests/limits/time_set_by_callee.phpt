--TEST--
A time limit ends a compiled loop whose function was running when a callee set it
--INI--
fatal_error_backtraces=0
--FILE--
<?php
function nothing() {}
function limit() { set_time_limit(1); }
function spin($prepare, $rounds) { $prepare(); for ($i = 0; $i !== $rounds; $i++); }
for ($k = 0; $k < 300_000; $k++) spin($k & 1 ? 'nothing' : 'time', 3);
spin('limit', -1);
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line 4
