--TEST--
Shutdown functions run first, then destructors, then output handlers
--FILE--
<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "destruct $this->name\n"; }
}
ob_start(fn ($text) => strtoupper($text));
$shared = $alias = new Noisy('shared');
$first = new Noisy('first');
$last = new Noisy('last');
register_shutdown_function(function ($word) {
    echo "$word\n";
    register_shutdown_function(fn () => print("late\n"));
}, 'shutdown');
(function () {
    $local = new Noisy('local');
    try { exit("exit\n"); } finally { echo "never\n"; }
})();
--EXPECT--
EXIT
DESTRUCT LOCAL
SHUTDOWN
LATE
DESTRUCT LAST
DESTRUCT FIRST
DESTRUCT SHARED
