--TEST--
Casting NAN to an array warns in compiled code too
--FILE--
<?php
$warnings = 0;
set_error_handler(function () use (&$warnings) { $warnings++; });
function wrap(float $number) { return (array) $number; }
for ($round = 0; $round < 300; $round++) wrap($round < 200 ? 1.5 : NAN);
var_dump($warnings);
--EXPECTF--
int(100)
