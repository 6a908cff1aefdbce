--TEST--
A time limit ends a comparison of arrays that share their parts
--INI--
max_execution_time=1
fatal_error_backtraces=0
--FILE--
<?php
for ($a = $b = [1], $depth = 0; $depth < 60; $depth++) [$a, $b] = [[$a, $a], [$b, $b]];
$a == $b;
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d
