<?php

// Passes messages between cooperative tasks; stresses Fibers and SplQueue.

declare(strict_types=1);

/** @var SplQueue<Fiber> $ready */
$ready = new SplQueue();
$total = 0;
$steps = (int) ceil(20_000 * (float) ($argv[1] ?? 1));
for ($task = 1; $task <= 100; $task++) {
    $ready->enqueue(new Fiber(static function () use ($task, $steps, &$total): void {
        for ($step = 0; $step < $steps; $step++) {
            $total = ($total + (int) Fiber::suspend($task * $step)) % 1_000_003;
        }
    }));
}
$last = 0;
while (!$ready->isEmpty()) {
    $fiber = $ready->dequeue();
    $last = (int) ($fiber->isStarted() ? $fiber->resume($last) : $fiber->start());
    if (!$fiber->isTerminated()) {
        $ready->enqueue($fiber);
    }
}
echo $total, "\n";
