--TEST--
ReflectionFiber
--FILE--
<?php
require __DIR__ . '/attempt.inc';
function pause($n) { Fiber::suspend($n); }
$fiber = new Fiber($body = function () { echo new ReflectionFiber(Fiber::getCurrent())->getExecutingLine(), "\n"; pause(1); });
$mirror = new ReflectionFiber($fiber);
attempt($mirror->getExecutingLine(...), fn() => $mirror->getCallable() === $body, fn() => $mirror->getFiber() === $fiber);
$fiber->start();
attempt($mirror->getExecutingLine(...), fn() => $mirror->getExecutingFile() === __FILE__, fn() => $mirror->getTrace());
$fiber->resume();
attempt($mirror->getTrace(...), $mirror->getCallable(...));
--EXPECTF--
Error: Cannot fetch information from a fiber that has not been started or is terminated
true
true
4
3
true
array ( 0 => array ( 'file' => '%s', 'line' => 3, 'function' => 'suspend', 'class' => 'Fiber', 'type' => '::', 'args' => array ( 0 => 1, ), ), 1 => array ( 'file' => '%s', 'line' => 4, 'function' => 'pause', 'args' => array ( 0 => 1, ), ), 2 => array ( 'function' => '{closure:%s:4}', 'args' => array ( ), ), )
Error: Cannot fetch information from a fiber that has not been started or is terminated
Error: Cannot fetch the callable from a fiber that has terminated
