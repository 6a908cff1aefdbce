<?php
// A daemon that logs a heartbeat until it is told to stop.
//
//     howdah examples/daemon.php /tmp/heartbeat.log    prints the daemon's process id
//     kill <that id>

declare(strict_types=1);

/** Leaves the terminal and its session. Returns only in the daemon. */
function detach(): void
{
    $child = pcntl_fork();
    if ($child === -1) {
        exit("Unable to fork\n");
    }
    if ($child > 0) {
        echo $child, "\n";
        exit;
    }
    posix_setsid();
    chdir('/');
}

$log = fopen($argv[1] ?? exit("Usage: daemon.php LOG\n"), 'a') ?: exit(1);
$isRunning = true;
pcntl_async_signals(true);
pcntl_signal(SIGTERM, function () use (&$isRunning): void {
    $isRunning = false;
});

detach();
setproctitle('heartbeat');
// These hold for good, although the streams are closed at once.
Howdah\dup2(fopen('/dev/null', 'r'), STDIN);
Howdah\dup2($log, STDOUT);
Howdah\dup2($log, STDERR);
fclose($log);

while ($isRunning) {
    echo date('c'), " beat\n";
    sleep(1);
}
echo date('c'), " stopped\n";
