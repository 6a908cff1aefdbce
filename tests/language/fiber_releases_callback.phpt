--TEST--
What only a fiber's callback holds is destroyed inside the fiber
--FILE--
<?php
class Held { function __destruct() { var_dump(Fiber::getCurrent() !== null); Fiber::suspend('from the destructor'); } }
$held = new Held;
$fiber = new Fiber(function () use ($held) { return 7; });
unset($held);
var_dump($fiber->start(), $fiber->isTerminated());
$fiber->resume();
var_dump($fiber->getReturn());
--EXPECT--
bool(true)
string(19) "from the destructor"
bool(false)
int(7)
