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

    #[Native(alias: 'SplFixedArray::__serialize'), TentativeReturnType]
    public function __debugInfo(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[Native, Frameless, TentativeReturnType]
    public function count(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function toArray(): array {}

    #[Native, TentativeReturnType]
    public static function fromArray(array $array, bool $preserveKeys = true): SplFixedArray {}

    #[Native(alias: 'SplFixedArray::count'), Frameless, TentativeReturnType]
    public function getSize(): int {}

    #[Native, TentativeReturnType]
    public function setSize(int $size): true {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetExists($index): bool {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetGet($index): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetSet($index, mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetUnset($index): void {}

    public function getIterator(): Iterator
    {
        return new class ($this) implements Iterator {
            private int $index = 0;

            public function __construct(private SplFixedArray $array) {}

            public function rewind(): void
            {
                $this->index = 0;
            }

            public function valid(): bool
            {
                return $this->index < $this->array->getSize();
            }

            public function current(): mixed
            {
                return $this->array->toArray()[$this->index] ?? null;
            }

            public function key(): int
            {
                return $this->index;
            }

            public function next(): void
            {
                $this->index++;
            }
        };
    }

    #[Native(alias: 'SplFixedArray::toArray')]
    public function jsonSerialize(): array {}
}
