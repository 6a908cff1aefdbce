<?php
// extension: mysqli

#[Native(instance: 'Rows'), NotSerializable]
class mysqli_result implements IteratorAggregate
{
    public int $current_field { #[Native] get {} }
    public int $field_count { #[Native] get {} }
    public ?array $lengths { #[Native] get {} }
    public int|string $num_rows { #[Native] get {} }
    public int $type { #[Native] get {} }

    #[Native]
    public function __construct(mysqli $mysql, int $result_mode = MYSQLI_STORE_RESULT) {}

    #[Native(alias: 'mysqli_result::free'), TentativeReturnType]
    public function close(): void {}

    #[Native, TentativeReturnType]
    public function free(): void {}

    #[Native, TentativeReturnType]
    public function data_seek(int $offset): bool {}

    #[Native, TentativeReturnType]
    public function fetch_field(): object|false {}

    #[Native, TentativeReturnType]
    public function fetch_fields(): array {}

    #[Native, TentativeReturnType]
    public function fetch_field_direct(int $index): object|false {}

    #[Native, TentativeReturnType]
    public function fetch_all(int $mode = MYSQLI_NUM): array {}

    #[Native, TentativeReturnType]
    public function fetch_array(int $mode = MYSQLI_BOTH): array|false|null {}

    #[Native, TentativeReturnType]
    public function fetch_assoc(): array|false|null {}

    #[Native, TentativeReturnType]
    public function fetch_object(string $class = 'stdClass', array $constructor_args = []): object|false|null {}

    #[Native, TentativeReturnType]
    public function fetch_row(): array|false|null {}

    #[Native]
    public function fetch_column(int $column = 0): string|int|float|false|null {}

    #[Native, TentativeReturnType]
    public function field_seek(int $index): true {}

    #[Native(alias: 'mysqli_result::free'), TentativeReturnType]
    public function free_result(): void {}

    public function getIterator(): Iterator
    {
        if ($this->type === MYSQLI_STORE_RESULT) {
            self::data_seek(0);
        }
        while (is_array($row = self::fetch_assoc())) {
            yield $row;
        }
    }

    public function __debugInfo(): array
    {
        return Howdah\Mysql\readable_properties($this, self::class);
    }
}

#[Native(alias: 'mysqli_result::data_seek')]
function mysqli_data_seek(mysqli_result $result, int $offset): bool {}

#[Native(alias: 'mysqli_result::fetch_field')]
function mysqli_fetch_field(mysqli_result $result): object|false {}

#[Native(alias: 'mysqli_result::fetch_fields')]
function mysqli_fetch_fields(mysqli_result $result): array {}

#[Native(alias: 'mysqli_result::fetch_field_direct')]
function mysqli_fetch_field_direct(mysqli_result $result, int $index): object|false {}

#[Native]
function mysqli_fetch_lengths(mysqli_result $result): array|false {}

#[Native(alias: 'mysqli_result::fetch_all')]
function mysqli_fetch_all(mysqli_result $result, int $mode = MYSQLI_NUM): array {}

#[Native(alias: 'mysqli_result::fetch_array')]
function mysqli_fetch_array(mysqli_result $result, int $mode = MYSQLI_BOTH): array|false|null {}

#[Native(alias: 'mysqli_result::fetch_assoc')]
function mysqli_fetch_assoc(mysqli_result $result): array|false|null {}

#[Native(alias: 'mysqli_result::fetch_object')]
function mysqli_fetch_object(
    mysqli_result $result,
    string $class = 'stdClass',
    array $constructor_args = [],
): object|false|null {}

#[Native(alias: 'mysqli_result::fetch_row')]
function mysqli_fetch_row(mysqli_result $result): array|false|null {}

#[Native(alias: 'mysqli_result::fetch_column')]
function mysqli_fetch_column(mysqli_result $result, int $column = 0): string|int|float|false|null {}

#[Native(alias: 'mysqli_result::field_seek')]
function mysqli_field_seek(mysqli_result $result, int $index): true {}

#[Native(alias: 'mysqli_result::$current_field::get')]
function mysqli_field_tell(mysqli_result $result): int {}

#[Native(alias: 'mysqli_result::free')]
function mysqli_free_result(mysqli_result $result): void {}

#[Native(alias: 'mysqli_result::$field_count::get')]
function mysqli_num_fields(mysqli_result $result): int {}

#[Native(alias: 'mysqli_result::$num_rows::get')]
function mysqli_num_rows(mysqli_result $result): int|string {}
