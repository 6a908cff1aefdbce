<?php
// extension: SPL

#[Native(instance: 'Heap')]
abstract class SplHeap implements Iterator, Countable
{
    #[Native, Frameless, TentativeReturnType]
    public function extract(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function insert(mixed $value): true {}

    #[Native, Frameless, TentativeReturnType]
    public function top(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function count(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function isEmpty(): bool {}

    #[Native, Frameless, TentativeReturnType]
    public function rewind(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function current(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function key(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function next(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function recoverFromCorruption(): true {}

    #[TentativeReturnType]
    abstract protected function compare(mixed $value1, mixed $value2): int;

    #[Native, TentativeReturnType]
    public function isCorrupted(): bool {}

    #[Native, TentativeReturnType]
    public function __debugInfo(): array {}

    #[Native, TentativeReturnType]
    public function __serialize(): array {}

    #[Native, TentativeReturnType]
    public function __unserialize(array $data): void {}
}

#[Native(instance: 'Heap')]
class SplMinHeap extends SplHeap
{
    #[Native, TentativeReturnType]
    protected function compare(mixed $value1, mixed $value2): int {}
}

#[Native(instance: 'Heap')]
class SplMaxHeap extends SplHeap
{
    #[Native, TentativeReturnType]
    protected function compare(mixed $value1, mixed $value2): int {}
}

#[Native(instance: 'Heap')]
class SplPriorityQueue implements Iterator, Countable
{
    public const int EXTR_BOTH = 3;
    public const int EXTR_PRIORITY = 2;
    public const int EXTR_DATA = 1;

    #[Native, TentativeReturnType]
    public function compare(mixed $priority1, mixed $priority2): int {}

    #[Native, Frameless, TentativeReturnType]
    public function insert(mixed $value, mixed $priority): true {}

    #[Native, TentativeReturnType]
    public function setExtractFlags(int $flags): int {}

    #[Native(alias: 'SplHeap::top'), Frameless, TentativeReturnType]
    public function top(): mixed {}

    #[Native(alias: 'SplHeap::extract'), Frameless, TentativeReturnType]
    public function extract(): mixed {}

    #[Native(alias: 'SplHeap::count'), Frameless, TentativeReturnType]
    public function count(): int {}

    #[Native(alias: 'SplHeap::isEmpty'), Frameless, TentativeReturnType]
    public function isEmpty(): bool {}

    #[Native(alias: 'SplHeap::rewind'), Frameless, TentativeReturnType]
    public function rewind(): void {}

    #[Native(alias: 'SplHeap::current'), Frameless, TentativeReturnType]
    public function current(): mixed {}

    #[Native(alias: 'SplHeap::key'), Frameless, TentativeReturnType]
    public function key(): int {}

    #[Native(alias: 'SplHeap::next'), Frameless, TentativeReturnType]
    public function next(): void {}

    #[Native(alias: 'SplHeap::valid'), Frameless, TentativeReturnType]
    public function valid(): bool {}

    #[Native(alias: 'SplHeap::recoverFromCorruption'), TentativeReturnType]
    public function recoverFromCorruption(): true {}

    #[Native(alias: 'SplHeap::isCorrupted'), TentativeReturnType]
    public function isCorrupted(): bool {}

    #[Native, TentativeReturnType]
    public function getExtractFlags(): int {}

    #[Native(alias: 'SplHeap::__debugInfo'), TentativeReturnType]
    public function __debugInfo(): array {}

    #[Native(alias: 'SplHeap::__serialize'), TentativeReturnType]
    public function __serialize(): array {}

    #[Native(alias: 'SplHeap::__unserialize'), TentativeReturnType]
    public function __unserialize(array $data): void {}
}
