--TEST--
The last value of `yield from` lives until the next yield
--FILE--
<?php
class Noisy { function __destruct() { echo "destroyed\n"; } }
function inner() { yield new Noisy; return 3; }
function outer() { var_dump(yield from inner()); yield 1; }
$generator = outer();
$generator->current();
$generator->next();
var_dump($generator->current());
--EXPECTF--
int(3)
destroyed
int(1)
