<?php
// extension: PDO

#[Native(instance: 'Query'), NotSerializable]
class PDOStatement implements IteratorAggregate
{
    public string $queryString;

    #[Native, TentativeReturnType]
    public function bindColumn(
        string|int $column,
        mixed &$var,
        int $type = PDO::PARAM_STR,
        int $maxLength = 0,
        mixed $driverOptions = null,
    ): bool {}

    #[Native, TentativeReturnType]
    public function bindParam(
        string|int $param,
        mixed &$var,
        int $type = PDO::PARAM_STR,
        int $maxLength = 0,
        mixed $driverOptions = null,
    ): bool {}

    #[Native, TentativeReturnType]
    public function bindValue(string|int $param, mixed $value, int $type = PDO::PARAM_STR): bool {}

    #[Native, TentativeReturnType]
    public function closeCursor(): bool {}

    #[Native, TentativeReturnType]
    public function columnCount(): int {}

    #[Native, TentativeReturnType]
    public function debugDumpParams(): ?bool {}

    #[Native, TentativeReturnType]
    public function errorCode(): ?string {}

    #[Native, TentativeReturnType]
    public function errorInfo(): array {}

    #[Native, TentativeReturnType]
    public function execute(?array $params = null): bool {}

    #[Native, TentativeReturnType]
    public function fetch(
        int $mode = PDO::FETCH_DEFAULT,
        int $cursorOrientation = PDO::FETCH_ORI_NEXT,
        int $cursorOffset = 0,
    ): mixed {}

    #[Native, TentativeReturnType]
    public function fetchAll(int $mode = PDO::FETCH_DEFAULT, mixed ...$args): array {}

    #[Native, TentativeReturnType]
    public function fetchColumn(int $column = 0): mixed {}

    #[Native, TentativeReturnType]
    public function fetchObject(?string $class = "stdClass", array $constructorArgs = []): object|false {}

    #[Native, TentativeReturnType]
    public function getAttribute(int $name): mixed {}

    #[Native, TentativeReturnType]
    public function getColumnMeta(int $column): array|false {}

    #[Native, TentativeReturnType]
    public function nextRowset(): bool {}

    #[Native, TentativeReturnType]
    public function rowCount(): int {}

    #[Native, TentativeReturnType]
    public function setAttribute(int $attribute, mixed $value): bool {}

    #[Native, TentativeReturnType]
    public function setFetchMode(int $mode, mixed ...$args): true {}

    public function getIterator(): Iterator
    {
        while (($row = self::fetch()) !== false) {
            yield $row;
        }
    }
}
