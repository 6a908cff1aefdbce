--TEST--
A signal handler interrupts a loop that calls nothing
--FILE--
<?php
pcntl_async_signals(true);
$stop = false;
pcntl_signal(SIGUSR1, function () use (&$stop) { $stop = true; });
pcntl_signal(SIGUSR2, fn() => throw new Exception('thrown into the loop'));
function spin(): never { for ($text = 'x';;) { $copy = [$text . 'y']; } }
$signals = fn($name) => popen('sleep 0.2; kill -' . $name . ' ' . getmypid(), 'r');
$sender = $signals('USR1');
while (!$stop);
echo "stopped\n";
$sender = $signals('USR2');
try { spin(); } catch (Exception $exception) { echo $exception->getMessage(), "\n"; }
--EXPECTF--
stopped
thrown into the loop
