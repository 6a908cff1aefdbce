--TEST--
Throwing into a generator that fails before its first element
--FILE--
<?php
function items() { throw new Exception('own'); yield; }
try { items()->throw(new Exception('thrown in')); } catch (Exception $error) {
    var_dump($error->getMessage(), $error->getPrevious()?->getMessage());
}
--EXPECT--
string(9) "thrown in"
string(3) "own"
