<?php
// extension: SPL

#[Native(instance: 'Decorator')]
class IteratorIterator implements OuterIterator
{
    #[Native]
    public function __construct(Traversable $iterator, ?string $class = null) {}

    #[Native, TentativeReturnType]
    public function getInnerIterator(): ?Iterator {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function key(): mixed {}

    #[Native, TentativeReturnType]
    public function current(): mixed {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native]
    public function __call(string $name, array $arguments) {}
}

#[Native(instance: 'Decorator')]
class NoRewindIterator extends IteratorIterator
{
    #[Native]
    public function __construct(Iterator $iterator) {}

    #[TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function key(): mixed {}

    #[Native, TentativeReturnType]
    public function current(): mixed {}

    #[Native, TentativeReturnType]
    public function next(): void {}
}

#[Native(instance: 'Decorator')]
class InfiniteIterator extends IteratorIterator
{
    #[Native]
    public function __construct(Iterator $iterator) {}

    #[Native, TentativeReturnType]
    public function next(): void {}
}
