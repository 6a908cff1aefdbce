--TEST--
Many fibers, one after another and at once
--FILE--
<?php
require __DIR__ . '/attempt.inc';
$sum = 0;
for ($round = 0; $round < 20; $round++) {
    $fibers = [];
    for ($i = 0; $i < 40; $i++) {
        $fibers[$i] = new Fiber(function (int $n) {
            $self = Fiber::getCurrent();
            for ($step = 0; $step < 5; $step++) { $n += array_sum(array_map(fn($x) => Fiber::suspend([$x, $self]), [$n])); }
            return $n;
        });
        $fibers[$i]->start($i);
    }
    gc_collect_cycles();
    foreach ($fibers as $i => $fiber) {
        while ($i % 4 && !$fiber->isTerminated()) { $fiber->resume($round); }
        $sum += $i % 4 ? $fiber->getReturn() : 0;
    }
}
echo $sum, "\n";
register_tick_function(function () { static $done; $done ??= attempt(fn() => new Fiber(fn() => 1)->start()) ?? true; });
declare(ticks=1) { $sum++; }
--EXPECT--
40500
FiberError: Cannot switch fibers in current execution context
