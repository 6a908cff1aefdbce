<?php
// extension: SPL

#[Native(instance: 'Decorator')]
class AppendIterator extends IteratorIterator
{
    #[Native]
    public function __construct() {}

    #[Native, TentativeReturnType]
    public function append(Iterator $iterator): void {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function current(): mixed {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function getIteratorIndex(): ?int {}

    #[Native, TentativeReturnType]
    public function getArrayIterator(): ArrayIterator {}
}
