<?php
// extension: SPL

#[Native(instance: 'Decorator')]
class LimitIterator extends IteratorIterator
{
    #[Native]
    public function __construct(Iterator $iterator, int $offset = 0, int $limit = -1) {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function seek(int $offset): int {}

    #[Native, TentativeReturnType]
    public function getPosition(): int {}
}
