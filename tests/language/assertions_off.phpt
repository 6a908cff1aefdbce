--TEST--
With zend.assertions=0 the arguments of assert are skipped
--INI--
zend.assertions=0
--FILE--
<?php
var_dump(assert(print "skipped\n"));
assert(print "skipped\n");
ini_set('zend.assertions', 1);
var_dump(assert(print "evaluated\n"));
--EXPECT--
bool(true)
evaluated
bool(true)
