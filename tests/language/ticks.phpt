--TEST--
Tick functions run between statements
--FILE--
<?php
require __DIR__ . '/attempt.inc';
function note($mark) { echo $mark, debug_backtrace()[0]['line'], ' '; }
register_tick_function('note', 'a');
declare(ticks=1) {
    $n = 1;
    if ($n) {
        $n++;
    }
    while ($n--) { ; }
    foreach ([1, 2] as $n) echo '.';
    function inner() { $x = 1; return $x; }
    inner();
}
echo "\n";
register_tick_function($second = function () use (&$second) { attempt(fn() => unregister_tick_function($second)); });
unregister_tick_function('note');
declare(ticks=3);
echo 1; echo 2; echo 3; echo 4;
--EXPECT--
a6 a8 a10 .a11 .a11 a11 a12 a12 a13 
12Error: Registered tick function cannot be unregistered while it is being executed
34
