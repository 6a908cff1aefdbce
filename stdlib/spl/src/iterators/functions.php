<?php
// extension: SPL

#[Native]
function iterator_to_array(Traversable|array $iterator, bool $preserve_keys = true): array {}

#[Native]
function iterator_count(Traversable|array $iterator): int {}

#[Native]
function iterator_apply(Traversable $iterator, callable $callback, ?array $args = null): int {}

class EmptyIterator implements Iterator
{
    #[TentativeReturnType]
    public function current(): never
    {
        throw new BadMethodCallException('Accessing the value of an EmptyIterator');
    }

    #[TentativeReturnType]
    public function next(): void {}

    #[TentativeReturnType]
    public function key(): never
    {
        throw new BadMethodCallException('Accessing the key of an EmptyIterator');
    }

    #[TentativeReturnType]
    public function valid(): false
    {
        return false;
    }

    #[TentativeReturnType]
    public function rewind(): void {}
}
