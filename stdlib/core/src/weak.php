<?php
// extension: Core

#[Native(instance: 'Referent'), NotSerializable]
final class WeakReference
{
    public function __construct()
    {
        throw new Error('Direct instantiation of WeakReference is not allowed, use WeakReference::create instead');
    }

    #[Native] public static function create(object $object): WeakReference {}
    #[Native] public function get(): ?object {}

    private function __dump(): array
    {
        return ['object' => $this->get()];
    }
}

#[Native(instance: 'Map'), NotSerializable]
final class WeakMap implements ArrayAccess, IteratorAggregate, Countable
{
    #[Native] public function offsetGet($object): mixed {}
    #[Native] public function offsetSet($object, mixed $value): void {}
    #[Native] public function offsetExists($object): bool {}
    #[Native] public function offsetUnset($object): void {}
    #[Native] public function count(): int {}
    #[Native] public function getIterator(): Iterator {}

    #[Native]
    private function __dump(): array {}
}

#[Native(instance: 'Cursor'), NotSerializable]
final class InternalIterator implements Iterator
{
    private function __construct() {}

    #[Native] public function current(): mixed {}
    #[Native] public function key(): mixed {}
    #[Native] public function next(): void {}
    #[Native] public function valid(): bool {}
    #[Native] public function rewind(): void {}
}
