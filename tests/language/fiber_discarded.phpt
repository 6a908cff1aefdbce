--TEST--
A fatal error releases what suspended fibers hold, and runs none of their code
--INI--
Heap.ReportLeaks=1
fatal_error_backtraces=0
--FILE--
<?php
class Noisy { function __destruct() { echo "destroyed\n"; } }
$fiber = new Fiber(function () {
    $held = new Noisy;
    try { array_map(fn() => Fiber::suspend(), [1]); } finally { echo "finally\n"; }
});
$fiber->start();
eval('class Noisy {}');
--EXPECTF--

Fatal error: Cannot redeclare class Noisy (previously declared in %s:2) in %s(8) : eval()'d code on line 1
