--TEST--
A library that recurses without limit ends the process with a message, and other faults keep their signal
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/apart.inc';
$circle = 'new NumberFormatter("en", NumberFormatter::PATTERN_RULEBASED, "%a: 0: =%b=; %b: 0: =%a=;")->parse("1")';
apart(['thread' => "$circle;", 'fiber' => "new Fiber(fn() => $circle)->start();"]);

if (!$child = pcntl_fork()) {
    posix_setrlimit(POSIX_RLIMIT_CORE, 0, 0);
    posix_kill(getmypid(), SIGSEGV);
    exit;
}
pcntl_waitpid($child, $status);
var_dump(pcntl_wtermsig($status) === SIGSEGV);
--EXPECT--
thread: Fatal error: Native code has recursed past the end of the stack (terminated) [255]
fiber: Fatal error: Native code has recursed past the end of the stack (terminated) [255]
bool(true)
