--TEST--
Comparing stops at an array that both sides share, even if it holds itself
--FILE--
<?php
$cycle = [1];
$cycle[1] = &$cycle;
$copy = [1, &$cycle];
$left = [&$cycle];
var_dump($left == [$copy], $left <=> [$copy]);
--EXPECT--
bool(true)
int(0)
