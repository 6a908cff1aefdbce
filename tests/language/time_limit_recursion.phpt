--TEST--
A time limit ends a recursion that has no loop
--INI--
max_execution_time=1
--FILE--
<?php
function branch(int $depth): int { return $depth ? branch($depth - 1) + branch($depth - 1) : 1; }
branch(60);
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line 2
