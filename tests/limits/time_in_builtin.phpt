--TEST--
A time limit ends a builtin that iterates without end
--INI--
max_execution_time=1
fatal_error_backtraces=0
--FILE--
<?php
iterator_count(new InfiniteIterator(new ArrayIterator([1])));
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d
