<?php
// extension: sqlite3

#[Native(instance: 'Prepared'), NotSerializable]
class SQLite3Stmt
{
    public const int EXPLAIN_MODE_PREPARED = 0;
    public const int EXPLAIN_MODE_EXPLAIN = 1;
    public const int EXPLAIN_MODE_EXPLAIN_QUERY_PLAN = 2;

    #[Native]
    private function __construct(SQLite3 $sqlite3, string $query) {}

    #[Native, TentativeReturnType]
    public function bindParam(string|int $param, mixed &$var, int $type = SQLITE3_TEXT): bool {}

    #[Native, TentativeReturnType]
    public function bindValue(string|int $param, mixed $value, int $type = SQLITE3_TEXT): bool {}

    #[Native, TentativeReturnType]
    public function clear(): bool {}

    #[Native, TentativeReturnType]
    public function close(): true {}

    #[Native, TentativeReturnType]
    public function execute(): SQLite3Result|false {}

    #[Native, TentativeReturnType]
    public function getSQL(bool $expand = false): string|false {}

    #[Native, TentativeReturnType]
    public function paramCount(): int {}

    #[Native, TentativeReturnType]
    public function readOnly(): bool {}

    #[Native, TentativeReturnType]
    public function reset(): bool {}

    #[Native]
    public function busy(): bool {}

    #[Native]
    public function explain(): int {}

    #[Native]
    public function setExplain(int $mode): bool {}
}

#[Native(instance: 'Rows'), NotSerializable]
class SQLite3Result
{
    private function __construct() {}

    #[Native, TentativeReturnType]
    public function numColumns(): int {}

    #[Native, TentativeReturnType]
    public function columnName(int $column): string|false {}

    #[Native, TentativeReturnType]
    public function columnType(int $column): int|false {}

    #[Native, TentativeReturnType]
    public function fetchArray(int $mode = SQLITE3_BOTH): array|false {}

    #[Native]
    public function fetchAll(int $mode = SQLITE3_BOTH): array|false {}

    #[Native, TentativeReturnType]
    public function reset(): bool {}

    #[Native, TentativeReturnType]
    public function finalize(): true {}
}
