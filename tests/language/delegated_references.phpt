--TEST--
yield from an array passes on its references
--FILE--
<?php
function elements(array $array) { yield from $array; }
$value = 1;
$generator = elements([&$value]);
$generator->current();
$value = 2;
var_dump($generator->current());
foreach (elements([&$value]) as $copy) $copy++;
var_dump($value);
--EXPECT--
int(2)
int(2)
