--TEST--
A time limit ends a loop that was hot before it was set
--FILE--
<?php
function spin(int $rounds) { for ($i = 0; $i !== $rounds; $i++) {} }
spin(200000);
register_shutdown_function(fn() => print 'shut down');
var_dump(set_time_limit(1), ini_get('max_execution_time'));
try { spin(-1); } finally { echo 'never'; }
--EXPECTF--
bool(true)
string(1) "1"

Fatal error: Maximum execution time of 1 second exceeded in %s on line 2
shut down
