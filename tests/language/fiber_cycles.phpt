--TEST--
A suspended fiber that only its own frames reach is collected
--FILE--
<?php
function hold($fiber) { foreach ([$fiber] as $same) { try { max($fiber, Fiber::suspend()); } finally { echo "unwound\n"; } } }
$fiber = new Fiber(function () { hold(Fiber::getCurrent()); });
$fiber->start();
gc_collect_cycles();
echo "still held\n";
$fiber = null;
gc_collect_cycles();
$fiber = new Fiber(function () use (&$fiber) { try { Fiber::suspend(); } finally { echo "captured\n"; } });
$fiber->start();
unset($fiber);
gc_collect_cycles();
echo "done\n";
--EXPECT--
still held
unwound
captured
done
