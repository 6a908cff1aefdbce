<?php
// extension: Core

#[AllowDynamicProperties]
class stdClass
{
}

interface Traversable
{
}

interface IteratorAggregate extends Traversable
{
    #[TentativeReturnType]
    public function getIterator(): Traversable;
}

interface Iterator extends Traversable
{
    #[TentativeReturnType]
    public function current(): mixed;

    #[TentativeReturnType]
    public function next(): void;

    #[TentativeReturnType]
    public function key(): mixed;

    #[TentativeReturnType]
    public function valid(): bool;

    #[TentativeReturnType]
    public function rewind(): void;
}

interface ArrayAccess
{
    #[TentativeReturnType]
    public function offsetExists(mixed $offset): bool;

    #[TentativeReturnType]
    public function offsetGet(mixed $offset): mixed;

    #[TentativeReturnType]
    public function offsetSet(mixed $offset, mixed $value): void;

    #[TentativeReturnType]
    public function offsetUnset(mixed $offset): void;
}

interface Serializable
{
    public function serialize();

    public function unserialize(string $data);
}

interface Countable
{
    #[TentativeReturnType]
    public function count(): int;
}

interface Stringable
{
    public function __toString(): string;
}

interface UnitEnum
{
    public static function cases(): array;
}

interface BackedEnum extends UnitEnum
{
    public static function from(int|string $value): static;

    public static function tryFrom(int|string $value): ?static;
}
