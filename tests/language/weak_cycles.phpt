--TEST--
The collector frees what only its own key keeps in a WeakMap, and destructors can suspend
--FILE--
<?php
$map = new WeakMap;
$kept = new stdClass;
$map[$kept] = $chained = new stdClass;
$map[$chained] = [$chained];
$map[$lost = new stdClass] = [$lost];
$copy = clone $map;
unset($chained, $lost);
gc_collect_cycles();
var_dump(count($map), count($copy));
unset($kept);
gc_collect_cycles();
var_dump(count($map), count($copy));

class Pausing {
    public $self;
    function __construct() { $this->self = $this; }
    function __destruct() { echo "one starts\n"; $GLOBALS['paused'][] = Fiber::getCurrent(); Fiber::suspend(); echo "one ends\n"; }
}
new Fiber(function () { new Pausing; new Pausing; gc_collect_cycles(); echo "collected\n"; })->start();
foreach ($paused as $fiber) $fiber->resume();
--EXPECT--
int(2)
int(2)
int(0)
int(0)
one starts
one starts
collected
one ends
one ends
