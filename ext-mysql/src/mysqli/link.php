<?php
// extension: mysqli

#[Native(instance: 'Link'), NotSerializable]
class mysqli
{
    public int|string $affected_rows { #[Native] get {} }
    public string $client_info { #[Native] get {} }
    public int $client_version { #[Native] get {} }
    public int $connect_errno { #[Native] get {} }
    public ?string $connect_error { #[Native] get {} }
    public int $errno { #[Native] get {} }
    public string $error { #[Native] get {} }
    public array $error_list { #[Native] get {} }
    public int $field_count { #[Native] get {} }
    public string $host_info { #[Native] get {} }
    public ?string $info { #[Native] get {} }
    public int|string $insert_id { #[Native] get {} }
    public string $server_info { #[Native] get {} }
    public int $server_version { #[Native] get {} }
    public string $sqlstate { #[Native] get {} }
    public int $protocol_version { #[Native] get {} }
    public int $thread_id { #[Native] get {} }
    public int $warning_count { #[Native] get {} }

    #[Native]
    public function __construct(
        ?string $hostname = null,
        ?string $username = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
    ) {}

    #[Native, TentativeReturnType]
    public function autocommit(bool $enable): bool {}

    #[Native, TentativeReturnType]
    public function begin_transaction(int $flags = 0, ?string $name = null): bool {}

    #[Native, TentativeReturnType]
    public function change_user(string $username, #[\SensitiveParameter] string $password, ?string $database): bool {}

    #[Native, TentativeReturnType]
    public function character_set_name(): string {}

    #[Native, TentativeReturnType]
    public function close(): true {}

    #[Native, TentativeReturnType]
    public function commit(int $flags = 0, ?string $name = null): bool {}

    #[Native, TentativeReturnType]
    public function connect(
        ?string $hostname = null,
        ?string $username = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
    ): bool {}

    #[Native, TentativeReturnType]
    public function dump_debug_info(): bool {}

    #[Native, TentativeReturnType]
    public function debug(string $options): true {}

    #[Native, TentativeReturnType]
    public function get_charset(): ?object {}

    #[Native]
    public function execute_query(string $query, ?array $params = null): mysqli_result|bool {}

    #[Native(alias: 'mysqli::$client_info::get'), TentativeReturnType]
    #[\Deprecated(since: '8.1', message: 'use mysqli_get_client_info() instead')]
    public function get_client_info(): string {}

    #[Native(alias: 'mysqli::$server_info::get'), TentativeReturnType]
    public function get_server_info(): string {}

    #[Native, TentativeReturnType]
    public function get_warnings(): mysqli_warning|false {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.1', message: 'replace calls to parent::init() with parent::__construct()')]
    public function init(): ?bool {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
    public function kill(int $process_id): bool {}

    #[Native, TentativeReturnType]
    public function multi_query(string $query): bool {}

    #[Native, TentativeReturnType]
    public function more_results(): bool {}

    #[Native, TentativeReturnType]
    public function next_result(): bool {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this method is now redundant')]
    public function ping(): bool {}

    #[Native, TentativeReturnType]
    public static function poll(
        ?array &$read,
        ?array &$error,
        array &$reject,
        int $seconds,
        int $microseconds = 0,
    ): int|false {}

    #[Native, TentativeReturnType]
    public function prepare(string $query): mysqli_stmt|false {}

    #[Native, TentativeReturnType]
    public function query(string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}

    #[Native, TentativeReturnType]
    public function real_connect(
        ?string $hostname = null,
        ?string $username = null,
        #[\SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
        int $flags = 0,
    ): bool {}

    #[Native, TentativeReturnType]
    public function real_escape_string(string $string): string {}

    #[Native, TentativeReturnType]
    public function reap_async_query(): mysqli_result|bool {}

    #[Native(alias: 'mysqli::real_escape_string'), TentativeReturnType]
    public function escape_string(string $string): string {}

    #[Native, TentativeReturnType]
    public function real_query(string $query): bool {}

    #[Native, TentativeReturnType]
    public function release_savepoint(string $name): bool {}

    #[Native, TentativeReturnType]
    public function rollback(int $flags = 0, ?string $name = null): bool {}

    #[Native, TentativeReturnType]
    public function savepoint(string $name): bool {}

    #[Native, TentativeReturnType]
    public function select_db(string $database): bool {}

    #[Native, TentativeReturnType]
    public function set_charset(string $charset): bool {}

    #[Native, TentativeReturnType]
    public function options(int $option, $value): bool {}

    #[Native(alias: 'mysqli::options'), TentativeReturnType]
    public function set_opt(int $option, $value): bool {}

    #[Native, TentativeReturnType]
    public function ssl_set(
        ?string $key,
        ?string $certificate,
        ?string $ca_certificate,
        ?string $ca_path,
        ?string $cipher_algos,
    ): true {}

    #[Native, TentativeReturnType]
    public function stat(): string|false {}

    #[Native, TentativeReturnType]
    public function stmt_init(): mysqli_stmt|false {}

    #[Native, TentativeReturnType]
    public function store_result(int $mode = 0): mysqli_result|false {}

    #[Native, TentativeReturnType]
    public function thread_safe(): bool {}

    #[Native, TentativeReturnType]
    public function use_result(): mysqli_result|false {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
    public function refresh(int $flags): bool {}

    public function __debugInfo(): array
    {
        return Howdah\Mysql\readable_properties($this, self::class);
    }
}

#[Native(alias: 'mysqli::$affected_rows::get')]
function mysqli_affected_rows(mysqli $mysql): int|string {}

#[Native(alias: 'mysqli::autocommit')]
function mysqli_autocommit(mysqli $mysql, bool $enable): bool {}

#[Native(alias: 'mysqli::begin_transaction')]
function mysqli_begin_transaction(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}

#[Native(alias: 'mysqli::change_user')]
function mysqli_change_user(
    mysqli $mysql,
    string $username,
    #[\SensitiveParameter] string $password,
    ?string $database,
): bool {}

#[Native(alias: 'mysqli::character_set_name')]
function mysqli_character_set_name(mysqli $mysql): string {}

#[Native(alias: 'mysqli::close')]
function mysqli_close(mysqli $mysql): true {}

#[Native(alias: 'mysqli::commit')]
function mysqli_commit(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}

#[Native]
function mysqli_connect(
    ?string $hostname = null,
    ?string $username = null,
    #[\SensitiveParameter] ?string $password = null,
    ?string $database = null,
    ?int $port = null,
    ?string $socket = null,
): mysqli|false {}

#[Native]
function mysqli_connect_errno(): int {}

#[Native]
function mysqli_connect_error(): ?string {}

#[Native(alias: 'mysqli::dump_debug_info')]
function mysqli_dump_debug_info(mysqli $mysql): bool {}

#[Native]
function mysqli_debug(string $options): true {}

#[Native(alias: 'mysqli::$errno::get')]
function mysqli_errno(mysqli $mysql): int {}

#[Native(alias: 'mysqli::$error::get')]
function mysqli_error(mysqli $mysql): string {}

#[Native(alias: 'mysqli::$error_list::get')]
function mysqli_error_list(mysqli $mysql): array {}

#[Native(alias: 'mysqli::execute_query')]
function mysqli_execute_query(mysqli $mysql, string $query, ?array $params = null): mysqli_result|bool {}

#[Native(alias: 'mysqli::$field_count::get')]
function mysqli_field_count(mysqli $mysql): int {}

#[Native(alias: 'mysqli::get_charset')]
function mysqli_get_charset(mysqli $mysql): ?object {}

#[Native]
function mysqli_get_client_info(?mysqli $mysql = null): string {}

#[Native]
function mysqli_get_client_version(): int {}

#[Native]
function mysqli_get_links_stats(): array {}

#[Native(alias: 'mysqli::$host_info::get')]
function mysqli_get_host_info(mysqli $mysql): string {}

#[Native(alias: 'mysqli::$protocol_version::get')]
function mysqli_get_proto_info(mysqli $mysql): int {}

#[Native(alias: 'mysqli::$server_info::get')]
function mysqli_get_server_info(mysqli $mysql): string {}

#[Native(alias: 'mysqli::$server_version::get')]
function mysqli_get_server_version(mysqli $mysql): int {}

#[Native(alias: 'mysqli::get_warnings')]
function mysqli_get_warnings(mysqli $mysql): mysqli_warning|false {}

#[Native]
function mysqli_init(): mysqli|false {}

#[Native(alias: 'mysqli::$info::get')]
function mysqli_info(mysqli $mysql): ?string {}

#[Native(alias: 'mysqli::$insert_id::get')]
function mysqli_insert_id(mysqli $mysql): int|string {}

#[Native(alias: 'mysqli::kill')]
#[\Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
function mysqli_kill(mysqli $mysql, int $process_id): bool {}

#[Native(alias: 'mysqli::more_results')]
function mysqli_more_results(mysqli $mysql): bool {}

#[Native(alias: 'mysqli::multi_query')]
function mysqli_multi_query(mysqli $mysql, string $query): bool {}

#[Native(alias: 'mysqli::next_result')]
function mysqli_next_result(mysqli $mysql): bool {}

#[Native(alias: 'mysqli::options')]
function mysqli_options(mysqli $mysql, int $option, $value): bool {}

#[Native(alias: 'mysqli::options')]
function mysqli_set_opt(mysqli $mysql, int $option, $value): bool {}

#[Native(alias: 'mysqli::ping')]
#[\Deprecated(since: '8.4', message: 'because the reconnect feature has been removed in PHP 8.2 and this function is now redundant')]
function mysqli_ping(mysqli $mysql): bool {}

#[Native(alias: 'mysqli::poll')]
function mysqli_poll(?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0): int|false {}

#[Native(alias: 'mysqli::prepare')]
function mysqli_prepare(mysqli $mysql, string $query): mysqli_stmt|false {}

#[Native(alias: 'mysqli::query')]
function mysqli_query(mysqli $mysql, string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}

#[Native(alias: 'mysqli::real_connect')]
function mysqli_real_connect(
    mysqli $mysql,
    ?string $hostname = null,
    ?string $username = null,
    #[\SensitiveParameter] ?string $password = null,
    ?string $database = null,
    ?int $port = null,
    ?string $socket = null,
    int $flags = 0,
): bool {}

#[Native(alias: 'mysqli::real_escape_string')]
function mysqli_real_escape_string(mysqli $mysql, string $string): string {}

#[Native(alias: 'mysqli::real_escape_string')]
function mysqli_escape_string(mysqli $mysql, string $string): string {}

#[Native(alias: 'mysqli::real_query')]
function mysqli_real_query(mysqli $mysql, string $query): bool {}

#[Native(alias: 'mysqli::reap_async_query')]
function mysqli_reap_async_query(mysqli $mysql): mysqli_result|bool {}

#[Native(alias: 'mysqli::release_savepoint')]
function mysqli_release_savepoint(mysqli $mysql, string $name): bool {}

#[Native(alias: 'mysqli::rollback')]
function mysqli_rollback(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}

#[Native(alias: 'mysqli::savepoint')]
function mysqli_savepoint(mysqli $mysql, string $name): bool {}

#[Native(alias: 'mysqli::select_db')]
function mysqli_select_db(mysqli $mysql, string $database): bool {}

#[Native(alias: 'mysqli::set_charset')]
function mysqli_set_charset(mysqli $mysql, string $charset): bool {}

#[Native(alias: 'mysqli::stmt_init')]
function mysqli_stmt_init(mysqli $mysql): mysqli_stmt|false {}

#[Native(alias: 'mysqli::$sqlstate::get')]
function mysqli_sqlstate(mysqli $mysql): string {}

#[Native(alias: 'mysqli::ssl_set')]
function mysqli_ssl_set(
    mysqli $mysql,
    ?string $key,
    ?string $certificate,
    ?string $ca_certificate,
    ?string $ca_path,
    ?string $cipher_algos,
): true {}

#[Native(alias: 'mysqli::stat')]
function mysqli_stat(mysqli $mysql): string|false {}

#[Native(alias: 'mysqli::store_result')]
function mysqli_store_result(mysqli $mysql, int $mode = 0): mysqli_result|false {}

#[Native(alias: 'mysqli::$thread_id::get')]
function mysqli_thread_id(mysqli $mysql): int {}

#[Native]
function mysqli_thread_safe(): bool {}

#[Native(alias: 'mysqli::use_result')]
function mysqli_use_result(mysqli $mysql): mysqli_result|false {}

#[Native(alias: 'mysqli::$warning_count::get')]
function mysqli_warning_count(mysqli $mysql): int {}

#[Native(alias: 'mysqli::refresh')]
#[\Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
function mysqli_refresh(mysqli $mysql, int $flags): bool {}
