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
    #[Native, Frameless] public function get(): ?object {}

    private function __dump(): array
    {
        return ['object' => $this->get()];
    }
}

#[Native(instance: 'Map'), NotSerializable]
final class WeakMap implements ArrayAccess, IteratorAggregate, Countable
{
    #[Native, Frameless] public function offsetGet($object): mixed {}
    #[Native, Frameless] public function offsetSet($object, mixed $value): void {}
    #[Native, Frameless] public function offsetExists($object): bool {}
    #[Native, Frameless] public function offsetUnset($object): void {}
    #[Native, Frameless] public function count(): int {}
    #[Native] public function getIterator(): Iterator {}

    #[Native]
    private function __dump(): array {}
}

#[Native(instance: 'Cursor'), NotSerializable]
final class InternalIterator implements Iterator
{
    private function __construct() {}

    #[Native, Frameless] public function current(): mixed {}
    #[Native, Frameless] public function key(): mixed {}
    #[Native, Frameless] public function next(): void {}
    #[Native, Frameless] public function valid(): bool {}
    #[Native, Frameless] public function rewind(): void {}
}
