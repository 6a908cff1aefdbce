--TEST--
A time limit ends the compiled loop that set it
--INI--
fatal_error_backtraces=0
--FILE--
<?php
for ($i = 0;; $i++) {
    if ($i <= 500_000) set_time_limit(intdiv($i, 500_000));
}
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d
