<?php
// extension: SPL

#[Native(instance: 'ObjectStorage')]
class SplObjectStorage implements Countable, SeekableIterator, Serializable, ArrayAccess
{
    #[\Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetSet() instead')]
    #[Native, Frameless, TentativeReturnType]
    public function attach(object $object, mixed $info = null): void {}

    #[\Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetUnset() instead')]
    #[Native, Frameless, TentativeReturnType]
    public function detach(object $object): void {}

    #[\Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetExists() instead')]
    #[Native, Frameless, TentativeReturnType]
    public function contains(object $object): bool {}

    #[Native, TentativeReturnType]
    public function addAll(SplObjectStorage $storage): int {}

    #[Native, TentativeReturnType]
    public function removeAll(SplObjectStorage $storage): int {}

    #[Native, TentativeReturnType]
    public function removeAllExcept(SplObjectStorage $storage): int {}

    #[Native, Frameless, TentativeReturnType]
    public function getInfo(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function setInfo(mixed $info): void {}

    #[Native, Frameless, TentativeReturnType]
    public function count(int $mode = COUNT_NORMAL): int {}

    #[Native, Frameless, TentativeReturnType]
    public function rewind(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function valid(): bool {}

    #[Native, Frameless, TentativeReturnType]
    public function key(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function current(): object {}

    #[Native, Frameless, TentativeReturnType]
    public function next(): void {}

    #[Native]
    public function seek(int $offset): void {}

    #[Native, TentativeReturnType]
    public function unserialize(string $data): void {}

    #[Native, TentativeReturnType]
    public function serialize(): string {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetExists($object): bool {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetGet($object): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetSet($object, mixed $info = null): void {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetUnset($object): void {}

    #[Native, TentativeReturnType]
    public function getHash(object $object): string {}

    #[Native, TentativeReturnType]
    public function __serialize(): array {}

    #[Native, TentativeReturnType]
    public function __unserialize(array $data): void {}

    #[Native, TentativeReturnType]
    public function __debugInfo(): array {}
}
