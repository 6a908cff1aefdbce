--TEST--
An exception handler lets the remaining destructors run at shutdown
--FILE--
<?php
class Failing { function __destruct() { throw new Exception('from destructor'); } }
set_exception_handler(fn ($exception) => print($exception->getMessage() . "\n"));
$alone = new Failing;
$shared = $alias = new Failing;
--EXPECT--
from destructor
from destructor
