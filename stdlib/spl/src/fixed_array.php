<?php
// extension: SPL

#[Native(instance: 'FixedArray')]
class SplFixedArray implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable
{
    #[Native]
    public function __construct(int $size = 0) {}

    #[\Deprecated(since: '8.4', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Native, TentativeReturnType]
    public function __wakeup(): void {}

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[Native, TentativeReturnType]
    public function count(): int {}

    #[Native, TentativeReturnType]
    public function toArray(): array {}

    #[Native, TentativeReturnType]
    public static function fromArray(array $array, bool $preserveKeys = true): SplFixedArray {}

    #[Native(alias: 'SplFixedArray::count'), TentativeReturnType]
    public function getSize(): int {}

    #[Native, TentativeReturnType]
    public function setSize(int $size): true {}

    #[Native, TentativeReturnType]
    public function offsetExists($index): bool {}

    #[Native, TentativeReturnType]
    public function offsetGet($index): mixed {}

    #[Native, TentativeReturnType]
    public function offsetSet($index, mixed $value): void {}

    #[Native, TentativeReturnType]
    public function offsetUnset($index): void {}

    public function getIterator(): Iterator
    {
        for ($index = 0; $index < self::getSize(); $index++) {
            yield $index => self::offsetGet($index);
        }
    }

    #[Native(alias: 'SplFixedArray::toArray')]
    public function jsonSerialize(): array {}
}
