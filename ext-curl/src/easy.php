<?php
// extension: curl

#[Native(instance: 'Handle'), NotSerializable, CastsToId, MadeBy('curl_init()')]
final class CurlHandle {}

#[Native] function curl_init(?string $url = null): CurlHandle|false {}
#[Native] function curl_copy_handle(CurlHandle $handle): CurlHandle|false {}
#[Native] function curl_reset(CurlHandle $handle): void {}
#[Native] function curl_setopt(CurlHandle $handle, int $option, mixed $value): bool {}
#[Native] function curl_setopt_array(CurlHandle $handle, array $options): bool {}
#[Native] function curl_exec(CurlHandle $handle): string|bool {}
#[Native] function curl_pause(CurlHandle $handle, int $flags): int {}
#[Native] function curl_upkeep(CurlHandle $handle): bool {}
#[Native] function curl_errno(CurlHandle $handle): int {}
#[Native] function curl_error(CurlHandle $handle): string {}
#[Native] function curl_strerror(int $error_code): ?string {}
#[Native] function curl_escape(CurlHandle $handle, string $string): string|false {}
#[Native] function curl_unescape(CurlHandle $handle, string $string): string|false {}

#[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
function curl_close(CurlHandle $handle): void {}
