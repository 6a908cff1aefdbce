--TEST--
Closure::call works on the closure's own static variables
--FILE--
<?php
$count = function () { static $calls = 0; return ++$calls; };
class Host {}
echo $count->call(new Host), $count(), $count->call(new Host), $count(), "\n";
--EXPECT--
1234
