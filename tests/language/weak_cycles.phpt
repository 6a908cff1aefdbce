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
    function __construct(public $name) { $this->self = $this; }
    function __destruct() { echo "$this->name starts\n"; $GLOBALS['paused'][] = Fiber::getCurrent(); Fiber::suspend(); echo "$this->name ends\n"; }
}
new Fiber(function () { new Pausing('a'); new Pausing('b'); gc_collect_cycles(); echo "collected\n"; })->start();
foreach ($paused as $fiber) $fiber->resume();
--EXPECT--
int(2)
int(2)
int(0)
int(0)
b starts
a starts
collected
b ends
a ends
