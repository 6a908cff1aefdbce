--TEST--
Arguments beyond the parameters show in traces, and live as long as the call
--FILE--
<?php
class Noisy { function __destruct() { echo "released\n"; } }
function one($a) { debug_print_backtrace(); }
class Caller { function none() { one(1, 'two', [3]); } }
(function () { new Caller()->none(new Noisy); echo "returned\n"; })(4.5);

function last($a) { return debug_backtrace()[0]['args']; }
function looping() { for ($i = 0; $i < 2000; $i++); return $i; }
function failing() { throw new Exception; }
$sum = 0;
for ($i = 0; $i < 2000; $i++) $sum += last(0, $i)[1];
var_dump($sum, looping(new Noisy));
ini_set('zend.exception_ignore_args', 1);
try { failing(new Noisy); } catch (Exception) { echo "caught\n"; }

function pausing() { Fiber::suspend(); debug_print_backtrace(limit: 1); }
$fibers = [new Fiber(pausing(...)), new Fiber(pausing(...))];
foreach ($fibers as $number => $fiber) $fiber->start($number);
foreach ($fibers as $fiber) $fiber->resume();
--EXPECTF--
#0 %s(4): one(1, 'two', Array)
#1 %s(5): Caller->none(Object(Noisy))
#2 %s(5): {closure:%s:5}(4.5)
released
returned
released
int(1999000)
int(2000)
released
caught
#0 [internal function]: pausing(0)
#0 [internal function]: pausing(1)
