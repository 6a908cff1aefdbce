<?php
// extension: SPL

#[Native(instance: 'Wrapper')]
class ArrayObject implements IteratorAggregate, ArrayAccess, Serializable, Countable
{
    public const int STD_PROP_LIST = 1;
    public const int ARRAY_AS_PROPS = 2;

    #[Native]
    public function __construct(object|array $array = [], int $flags = 0, string $iteratorClass = ArrayIterator::class) {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetExists(mixed $key): bool {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetGet(mixed $key): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetSet(mixed $key, mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetUnset(mixed $key): void {}

    #[Native, TentativeReturnType]
    public function append(mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function getArrayCopy(): array {}

    #[Native, Frameless, TentativeReturnType]
    public function count(): int {}

    #[Native, TentativeReturnType]
    public function getFlags(): int {}

    #[Native, TentativeReturnType]
    public function setFlags(int $flags): void {}

    #[Native, TentativeReturnType]
    public function asort(int $flags = SORT_REGULAR): true {}

    #[Native, TentativeReturnType]
    public function ksort(int $flags = SORT_REGULAR): true {}

    #[Native, TentativeReturnType]
    public function uasort(#[Unresolved] callable $callback): true {}

    #[Native, TentativeReturnType]
    public function uksort(#[Unresolved] callable $callback): true {}

    #[Native, TentativeReturnType]
    public function natsort(): true {}

    #[Native, TentativeReturnType]
    public function natcasesort(): true {}

    #[Native, TentativeReturnType]
    public function unserialize(string $data): void {}

    #[Native, TentativeReturnType]
    public function serialize(): string {}

    #[Native, TentativeReturnType]
    public function __serialize(): array {}

    #[Native, TentativeReturnType]
    public function __unserialize(array $data): void {}

    #[Native, TentativeReturnType]
    public function getIterator(): Iterator {}

    #[Native, TentativeReturnType]
    public function exchangeArray(object|array $array): array {}

    #[Native, TentativeReturnType]
    public function setIteratorClass(string $iteratorClass): void {}

    #[Native, TentativeReturnType]
    public function getIteratorClass(): string {}

    #[Native, TentativeReturnType]
    public function __debugInfo(): array {}
}

#[Native(instance: 'Wrapper')]
class ArrayIterator implements SeekableIterator, ArrayAccess, Serializable, Countable
{
    public const int STD_PROP_LIST = 1;
    public const int ARRAY_AS_PROPS = 2;

    #[Native]
    public function __construct(object|array $array = [], int $flags = 0) {}

    #[Native(alias: 'ArrayObject::offsetExists'), Frameless, TentativeReturnType]
    public function offsetExists(mixed $key): bool {}

    #[Native(alias: 'ArrayObject::offsetGet'), Frameless, TentativeReturnType]
    public function offsetGet(mixed $key): mixed {}

    #[Native(alias: 'ArrayObject::offsetSet'), Frameless, TentativeReturnType]
    public function offsetSet(mixed $key, mixed $value): void {}

    #[Native(alias: 'ArrayObject::offsetUnset'), Frameless, TentativeReturnType]
    public function offsetUnset(mixed $key): void {}

    #[Native(alias: 'ArrayObject::append'), TentativeReturnType]
    public function append(mixed $value): void {}

    #[Native(alias: 'ArrayObject::getArrayCopy'), Frameless, TentativeReturnType]
    public function getArrayCopy(): array {}

    #[Native(alias: 'ArrayObject::count'), Frameless, TentativeReturnType]
    public function count(): int {}

    #[Native(alias: 'ArrayObject::getFlags'), TentativeReturnType]
    public function getFlags(): int {}

    #[Native(alias: 'ArrayObject::setFlags'), TentativeReturnType]
    public function setFlags(int $flags): void {}

    #[Native(alias: 'ArrayObject::asort'), TentativeReturnType]
    public function asort(int $flags = SORT_REGULAR): true {}

    #[Native(alias: 'ArrayObject::ksort'), TentativeReturnType]
    public function ksort(int $flags = SORT_REGULAR): true {}

    #[Native(alias: 'ArrayObject::uasort'), TentativeReturnType]
    public function uasort(#[Unresolved] callable $callback): true {}

    #[Native(alias: 'ArrayObject::uksort'), TentativeReturnType]
    public function uksort(#[Unresolved] callable $callback): true {}

    #[Native(alias: 'ArrayObject::natsort'), TentativeReturnType]
    public function natsort(): true {}

    #[Native(alias: 'ArrayObject::natcasesort'), TentativeReturnType]
    public function natcasesort(): true {}

    #[Native(alias: 'ArrayObject::unserialize'), TentativeReturnType]
    public function unserialize(string $data): void {}

    #[Native(alias: 'ArrayObject::serialize'), TentativeReturnType]
    public function serialize(): string {}

    #[Native(alias: 'ArrayObject::__serialize'), TentativeReturnType]
    public function __serialize(): array {}

    #[Native(alias: 'ArrayObject::__unserialize'), TentativeReturnType]
    public function __unserialize(array $data): void {}

    #[Native, Frameless, TentativeReturnType]
    public function rewind(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function current(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function key(): string|int|null {}

    #[Native, Frameless, TentativeReturnType]
    public function next(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function seek(int $offset): void {}

    #[Native(alias: 'ArrayObject::__debugInfo'), TentativeReturnType]
    public function __debugInfo(): array {}
}

class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator
{
    public const int CHILD_ARRAYS_ONLY = 4;

    #[TentativeReturnType]
    public function hasChildren(): bool
    {
        $entry = parent::current();
        return is_array($entry) || (is_object($entry) && !(parent::getFlags() & self::CHILD_ARRAYS_ONLY));
    }

    #[TentativeReturnType]
    public function getChildren(): ?RecursiveArrayIterator
    {
        $entry = parent::current();
        if (!parent::valid() || (is_object($entry) && parent::getFlags() & self::CHILD_ARRAYS_ONLY)) {
            return null;
        }
        return $entry instanceof static ? $entry : new static($entry, parent::getFlags());
    }
}
