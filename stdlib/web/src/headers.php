<?php

const CONNECTION_NORMAL = 0;
const CONNECTION_ABORTED = 1;
const CONNECTION_TIMEOUT = 2;

#[Native] function header(string $header, bool $replace = true, int $response_code = 0): void {}
#[Native] function header_remove(?string $name = null): void {}
#[Native] function headers_list(): array {}
#[Native] function headers_sent(&$filename = null, &$line = null): bool {}
#[Native] function header_register_callback(callable $callback): bool {}
#[Native] function http_response_code(int $response_code = 0): int|bool {}
#[Native] function connection_aborted(): int {}
#[Native] function connection_status(): int {}

function ignore_user_abort(?bool $enable = null): int
{
    $old = $enable === null ? ini_get('ignore_user_abort') : ini_set('ignore_user_abort', $enable ? '1' : '0');
    return (int) (in_array(strtolower((string) $old), ['on', 'yes', 'true'], true) || (int) $old !== 0);
}
