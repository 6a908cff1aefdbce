<?php

#[Native(instance: 'Counter', class: 'CounterClass')]
class Counter
{
    public int $total { #[Native] get {} #[Native] set {} }

    #[Native] public function __construct(int $total = 0) {}

    /** Returns the new total. */
    #[Native] public function add(int $step = 1): int {}

    /** How many counters this request has constructed. */
    #[Native] public static function created(): int {}

    public function addTwice(int $step): int
    {
        $this->add($step);
        return $this->add($step);
    }
}

/** Counts down, and stops at zero. */
#[Native(instance: 'Counter')]
class Countdown extends Counter
{
    #[Native] public function add(int $step = 1): int {}
}
