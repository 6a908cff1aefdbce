<?php
// extension: pdo_pgsql

namespace Howdah\Pgsql;

#[Native(instance: 'Query'), NotSerializable]
final class PdoStatement implements \Howdah\Pdo\Statement
{
    #[Native] public function isEmulated(): bool {}
    #[Native] public function executeText(string $sql): int {}
    #[Native] public function execute(array $values, array $types): int {}
    #[Native] public function columnNames(): array {}
    #[Native] public function fetch(int $orientation, int $offset): array {}
    #[Native] public function largeObject(int $column, mixed $value): mixed {}
    #[Native] public function closeCursor(): void {}
    #[Native] public function describe(int $column): array {}
    #[Native] public function getAttribute(int $attribute): array {}

    public function nextRowset(): ?int
    {
        throw new \Howdah\Pdo\Failure('IM001', null, 'driver does not support multiple rowsets');
    }
}

/** A `bytea` as PDO gives it. */
function stream_of(string $bytes): mixed
{
    $stream = fopen('php://memory', 'r+b');
    fwrite($stream, $bytes);
    rewind($stream);
    return $stream;
}
