--TEST--
Fibers suspend below builtins and generators, and run finally blocks when destroyed
--FILE--
<?php
function numbers() {
    yield from array_map(fn ($n) => Fiber::suspend($n), [1, 2]);
}
$fiber = new Fiber(function (string $label) {
    try {
        foreach (numbers() as $number) {
            echo "$label $number\n";
        }
        Fiber::suspend();
    } catch (Exception $exception) {
        Fiber::suspend($exception->getMessage());
    } finally {
        echo "finally\n";
    }
});
var_dump($fiber->start(label: 'got'), $fiber->resume(10), $fiber->resume(20), $fiber->throw(new Exception('caught')));
$fiber = new Fiber(fn () => 'result');
$fiber->start();
var_dump($fiber->getReturn(), $fiber->isTerminated());
$fiber->resume();
--EXPECTF--
got 10
got 20
int(1)
int(2)
NULL
string(6) "caught"
finally
string(6) "result"
bool(true)

Fatal error: Uncaught FiberError: Cannot resume a fiber that is not suspended in %s:21
Stack trace:
#0 %s(21): Fiber->resume()
#1 {main}
  thrown in %s on line 21
