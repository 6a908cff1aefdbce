--TEST--
Signals wait for a dispatch, unless they are asynchronous
--FILE--
<?php
pcntl_signal(SIGUSR1, function ($signal, $info) { echo "got $signal from ", $info['pid'] === getmypid() ? 'self' : 'other', "\n"; });
posix_kill(getmypid(), SIGUSR1);
echo "queued\n";
pcntl_signal_dispatch();
pcntl_async_signals(true);
posix_kill(getmypid(), SIGUSR1);
echo "after\n";
if (($child = pcntl_fork()) === 0) exit(4);
var_dump(pcntl_waitpid($child, $status) === $child, pcntl_wexitstatus($status));
--EXPECT--
queued
got 10 from self
got 10 from self
after
bool(true)
int(4)
