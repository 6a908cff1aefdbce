--TEST--
Code that is hot for ordinary objects initialises lazy ones
--FILE--
<?php
class Counter { public int $n = 0; public int $last; function add(int $by) { $this->last = $by; return $this->n += $by; } }
$class = new ReflectionClass(Counter::class);
$total = 0;
for ($i = 0; $i < 3000; $i++) {
    $counter = match ($i % 500) {
        498 => $class->newLazyGhost(function ($o) { $o->n = 1000; }),
        499 => $class->newLazyProxy(function () { $real = new Counter; $real->n = 100000; return $real; }),
        default => new Counter,
    };
    $total += $counter->add(1) + $counter->last;
}
echo $total;
--EXPECT--
612000
