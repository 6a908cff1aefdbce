<?php
// extension: PDO

#[Native(instance: 'LazyRow'), NotSerializable]
final class PDORow implements ArrayAccess
{
    public string $queryString;

    public function __construct()
    {
        throw new PDOException('You may not create a PDORow manually');
    }

    #[Native]
    public function offsetGet(mixed $offset): mixed {}

    #[Native]
    public function offsetExists(mixed $offset): bool {}

    #[Native(alias: 'PDORow::offsetGet')]
    public function __get(mixed $name): mixed {}

    #[Native(alias: 'PDORow::offsetExists')]
    public function __isset(mixed $name): bool {}

    public function offsetSet(mixed $offset, mixed $value): void
    {
        throw new Error($offset === null ? 'Cannot append to PDORow offset' : 'Cannot write to PDORow offset');
    }

    public function offsetUnset(mixed $offset): void
    {
        throw new Error('Cannot unset PDORow offset');
    }

    public function __set(string $name, mixed $value): void
    {
        throw new Error('Cannot write to PDORow property');
    }

    public function __unset(string $name): void
    {
        throw new Error('Cannot unset PDORow property');
    }
}
