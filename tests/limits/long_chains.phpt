--TEST--
Long chains are traced and freed without recursion
--INI--
memory_limit=256M
--FILE--
<?php
class Node { function __construct(public $next) {} }
class Counted extends Node { static $deaths = 0; function __destruct() { self::$deaths++; } }
function holder($next) { yield; }
$links = [
    'objects' => [1_000_000, fn($next) => new Node($next)],
    'destructors' => [1_000_000, fn($next) => new Counted($next)],
    'arrays' => [1_000_000, fn($next) => [$next]],
    'closures' => [100_000, fn($next) => fn() => $next],
    'generators' => [100_000, holder(...)],
    'exceptions' => [50_000, fn($next) => new Exception(previous: $next)],
];
foreach ($links as $name => [$length, $link]) {
    $before = memory_get_usage();
    for ($chain = null; $length > 0; $length--) $chain = $link($chain);
    gc_collect_cycles();
    $chain = null;
    echo $name, memory_get_usage() - $before < 1 << 20 ? " freed\n" : " kept\n";
}
var_dump(Counted::$deaths);

for ($ring = $first = new Node(null), $length = 1; $length < 1_000_000; $length++) $ring = new Node($ring);
$first->next = $ring;
unset($ring, $first);
var_dump(gc_collect_cycles());
--EXPECTF--
objects freed
destructors freed
arrays freed
closures freed
generators freed
exceptions freed
int(1000000)
int(1000000)
