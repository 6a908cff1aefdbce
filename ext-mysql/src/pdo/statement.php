<?php
// extension: pdo_mysql

namespace Howdah\Mysql;

#[Native(instance: 'Query'), NotSerializable]
final class PdoStatement implements \Howdah\Pdo\Statement
{
    #[Native] public function isEmulated(): bool {}
    #[Native] public function executeText(string $sql): int {}
    #[Native] public function execute(array $values, array $types): int {}
    #[Native] public function nextRowset(): ?int {}
    #[Native] public function columnNames(): array {}
    #[Native] public function fetch(int $orientation, int $offset): array {}
    #[Native] public function closeCursor(): void {}
    #[Native] public function describe(int $column): array {}

    public function largeObject(int $column, mixed $value): mixed
    {
        return $value;
    }

    public function getAttribute(int $attribute): array
    {
        return [];
    }
}
