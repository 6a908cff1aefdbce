<?php
// extension: mysqli

#[Native(instance: 'Stmt'), NotSerializable]
class mysqli_stmt
{
    public int|string $affected_rows { #[Native] get {} }
    public int|string $insert_id { #[Native] get {} }
    public int|string $num_rows { #[Native] get {} }
    public int $param_count { #[Native] get {} }
    public int $field_count { #[Native] get {} }
    public int $errno { #[Native] get {} }
    public string $error { #[Native] get {} }
    public array $error_list { #[Native] get {} }
    public string $sqlstate { #[Native] get {} }
    public int $id { #[Native] get {} }

    #[Native]
    public function __construct(mysqli $mysql, ?string $query = null) {}

    #[Native, TentativeReturnType]
    public function attr_get(int $attribute): int {}

    #[Native, TentativeReturnType]
    public function attr_set(int $attribute, int $value): bool {}

    #[Native, TentativeReturnType]
    public function bind_param(string $types, mixed &...$vars): bool {}

    #[Native, TentativeReturnType]
    public function bind_result(mixed &...$vars): bool {}

    #[Native, TentativeReturnType]
    public function close(): true {}

    #[Native, TentativeReturnType]
    public function data_seek(int $offset): void {}

    #[Native, TentativeReturnType]
    public function execute(?array $params = null): bool {}

    #[Native, TentativeReturnType]
    public function fetch(): ?bool {}

    #[Native, TentativeReturnType]
    public function get_warnings(): mysqli_warning|false {}

    #[Native, TentativeReturnType]
    public function result_metadata(): mysqli_result|false {}

    #[Native, TentativeReturnType]
    public function more_results(): bool {}

    #[Native, TentativeReturnType]
    public function next_result(): bool {}

    #[Native(alias: 'mysqli_stmt::$num_rows::get'), TentativeReturnType]
    public function num_rows(): int|string {}

    #[Native, TentativeReturnType]
    public function send_long_data(int $param_num, string $data): bool {}

    #[Native, TentativeReturnType]
    public function free_result(): void {}

    #[Native, TentativeReturnType]
    public function reset(): bool {}

    #[Native, TentativeReturnType]
    public function prepare(string $query): bool {}

    #[Native, TentativeReturnType]
    public function store_result(): bool {}

    #[Native, TentativeReturnType]
    public function get_result(): mysqli_result|false {}

    public function __debugInfo(): array
    {
        return Howdah\Mysql\readable_properties($this, self::class);
    }
}

#[Native(alias: 'mysqli_stmt::execute')]
function mysqli_stmt_execute(mysqli_stmt $statement, ?array $params = null): bool {}

#[Native(alias: 'mysqli_stmt::execute')]
#[\Deprecated(since: '8.5', message: 'use mysqli_stmt_execute() instead')]
function mysqli_execute(mysqli_stmt $statement, ?array $params = null): bool {}

#[Native(alias: 'mysqli_stmt::$affected_rows::get')]
function mysqli_stmt_affected_rows(mysqli_stmt $statement): int|string {}

#[Native(alias: 'mysqli_stmt::attr_get')]
function mysqli_stmt_attr_get(mysqli_stmt $statement, int $attribute): int {}

#[Native(alias: 'mysqli_stmt::attr_set')]
function mysqli_stmt_attr_set(mysqli_stmt $statement, int $attribute, int $value): bool {}

#[Native(alias: 'mysqli_stmt::bind_param')]
function mysqli_stmt_bind_param(mysqli_stmt $statement, string $types, mixed &...$vars): bool {}

#[Native(alias: 'mysqli_stmt::bind_result')]
function mysqli_stmt_bind_result(mysqli_stmt $statement, mixed &...$vars): bool {}

#[Native(alias: 'mysqli_stmt::close')]
function mysqli_stmt_close(mysqli_stmt $statement): true {}

#[Native(alias: 'mysqli_stmt::data_seek')]
function mysqli_stmt_data_seek(mysqli_stmt $statement, int $offset): void {}

#[Native(alias: 'mysqli_stmt::$errno::get')]
function mysqli_stmt_errno(mysqli_stmt $statement): int {}

#[Native(alias: 'mysqli_stmt::$error::get')]
function mysqli_stmt_error(mysqli_stmt $statement): string {}

#[Native(alias: 'mysqli_stmt::$error_list::get')]
function mysqli_stmt_error_list(mysqli_stmt $statement): array {}

#[Native(alias: 'mysqli_stmt::fetch')]
function mysqli_stmt_fetch(mysqli_stmt $statement): ?bool {}

#[Native(alias: 'mysqli_stmt::$field_count::get')]
function mysqli_stmt_field_count(mysqli_stmt $statement): int {}

#[Native(alias: 'mysqli_stmt::free_result')]
function mysqli_stmt_free_result(mysqli_stmt $statement): void {}

#[Native(alias: 'mysqli_stmt::get_result')]
function mysqli_stmt_get_result(mysqli_stmt $statement): mysqli_result|false {}

#[Native(alias: 'mysqli_stmt::get_warnings')]
function mysqli_stmt_get_warnings(mysqli_stmt $statement): mysqli_warning|false {}

#[Native(alias: 'mysqli_stmt::$insert_id::get')]
function mysqli_stmt_insert_id(mysqli_stmt $statement): int|string {}

#[Native(alias: 'mysqli_stmt::more_results')]
function mysqli_stmt_more_results(mysqli_stmt $statement): bool {}

#[Native(alias: 'mysqli_stmt::next_result')]
function mysqli_stmt_next_result(mysqli_stmt $statement): bool {}

#[Native(alias: 'mysqli_stmt::$num_rows::get')]
function mysqli_stmt_num_rows(mysqli_stmt $statement): int|string {}

#[Native(alias: 'mysqli_stmt::$param_count::get')]
function mysqli_stmt_param_count(mysqli_stmt $statement): int {}

#[Native(alias: 'mysqli_stmt::prepare')]
function mysqli_stmt_prepare(mysqli_stmt $statement, string $query): bool {}

#[Native(alias: 'mysqli_stmt::reset')]
function mysqli_stmt_reset(mysqli_stmt $statement): bool {}

#[Native(alias: 'mysqli_stmt::result_metadata')]
function mysqli_stmt_result_metadata(mysqli_stmt $statement): mysqli_result|false {}

#[Native(alias: 'mysqli_stmt::send_long_data')]
function mysqli_stmt_send_long_data(mysqli_stmt $statement, int $param_num, string $data): bool {}

#[Native(alias: 'mysqli_stmt::store_result')]
function mysqli_stmt_store_result(mysqli_stmt $statement): bool {}

#[Native(alias: 'mysqli_stmt::$sqlstate::get')]
function mysqli_stmt_sqlstate(mysqli_stmt $statement): string {}
