<?php
// extension: SPL

#[Native(instance: 'Decorator')]
class CachingIterator extends IteratorIterator implements Stringable, ArrayAccess, Countable
{
    public const int CALL_TOSTRING = 1;
    public const int CATCH_GET_CHILD = 16;
    public const int TOSTRING_USE_KEY = 2;
    public const int TOSTRING_USE_CURRENT = 4;
    public const int TOSTRING_USE_INNER = 8;
    public const int FULL_CACHE = 256;

    #[Native]
    public function __construct(Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING) {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function hasNext(): bool {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function getFlags(): int {}

    #[Native, TentativeReturnType]
    public function setFlags(int $flags): void {}

    #[Native, TentativeReturnType]
    public function offsetGet($key): mixed {}

    #[Native, TentativeReturnType]
    public function offsetSet($key, mixed $value): void {}

    #[Native, TentativeReturnType]
    public function offsetUnset($key): void {}

    #[Native, TentativeReturnType]
    public function offsetExists($key): bool {}

    #[Native, TentativeReturnType]
    public function getCache(): array {}

    #[Native, TentativeReturnType]
    public function count(): int {}
}

#[Native(instance: 'Decorator')]
class RecursiveCachingIterator extends CachingIterator implements RecursiveIterator
{
    #[Native]
    public function __construct(Iterator $iterator, int $flags = RecursiveCachingIterator::CALL_TOSTRING) {}

    #[Native, TentativeReturnType]
    public function hasChildren(): bool {}

    #[Native, TentativeReturnType]
    public function getChildren(): ?RecursiveCachingIterator {}
}
