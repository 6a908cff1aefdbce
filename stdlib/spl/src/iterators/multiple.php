<?php
// extension: SPL

#[Native(instance: 'Lockstep')]
class MultipleIterator implements Iterator
{
    public const int MIT_NEED_ANY = 0;
    public const int MIT_NEED_ALL = 1;
    public const int MIT_KEYS_NUMERIC = 0;
    public const int MIT_KEYS_ASSOC = 2;

    #[Native]
    public function __construct(int $flags = 1) {}

    #[Native, TentativeReturnType]
    public function getFlags(): int {}

    #[Native, TentativeReturnType]
    public function setFlags(int $flags): void {}

    #[Native, TentativeReturnType]
    public function attachIterator(Iterator $iterator, string|int|null $info = null): void {}

    #[Native, TentativeReturnType]
    public function detachIterator(Iterator $iterator): void {}

    #[Native, TentativeReturnType]
    public function containsIterator(Iterator $iterator): bool {}

    #[Native, TentativeReturnType]
    public function countIterators(): int {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function key(): array {}

    #[Native, TentativeReturnType]
    public function current(): array {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function __debugInfo(): array {}
}
