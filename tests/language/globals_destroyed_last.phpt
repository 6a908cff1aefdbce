--TEST--
A global that was made a reference is destroyed after the plain ones
--FILE--
<?php
class Noisy { function __construct(public string $name) {} function __destruct() { echo "$this->name\n"; } }
function touch_it(&$variable) {}
$first = new Noisy('first');
$second = new Noisy('second');
$third = new Noisy('third');
touch_it($third);
--EXPECTF--
second
first
third
