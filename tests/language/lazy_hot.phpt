--TEST--
Code that is hot for ordinary objects initialises lazy ones
--FILE--
<?php
#[AllowDynamicProperties]
class Counter { public int $n = 0; public int $last; function add(int $by) { $this->last = $by; return $this->n += $by; } }
function start(Counter $counter, int $n) { $counter->n = $counter->extra = $n; return $counter; }
$class = new ReflectionClass(Counter::class);
$uses = [fn($o) => $o->add(1) + $o->last, fn($o) => $o->extra, fn($o) => ($o->more = 1) + $o->n, fn($o) => ++$o->extra];
foreach ($uses as $use) {
    for ($i = $total = 0; $i < 2000; $i++) {
        $total += $use(match ($i % 500) {
            498 => $class->newLazyGhost(function ($o) { start($o, 1000); }),
            499 => $class->newLazyProxy(fn() => start(new Counter, 100000)),
            default => start(new Counter, 0),
        });
    }
    echo $total, "\n";
}
--EXPECT--
408000
404000
406000
406000
