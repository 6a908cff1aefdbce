<?php
// extension: curl

#[Native(instance: 'MultiHandle'), NotSerializable, CastsToId, MadeBy('curl_multi_init()')]
final class CurlMultiHandle {}

#[Native] function curl_multi_init(): CurlMultiHandle {}
#[Native] function curl_multi_setopt(CurlMultiHandle $multi_handle, int $option, mixed $value): bool {}
#[Native] function curl_multi_add_handle(CurlMultiHandle $multi_handle, CurlHandle $handle): int {}
#[Native] function curl_multi_remove_handle(CurlMultiHandle $multi_handle, CurlHandle $handle): int {}
#[Native] function curl_multi_get_handles(CurlMultiHandle $multi_handle): array {}
#[Native] function curl_multi_exec(CurlMultiHandle $multi_handle, &$still_running): int {}
#[Native] function curl_multi_select(CurlMultiHandle $multi_handle, float $timeout = 1.0): int {}
#[Native] function curl_multi_info_read(CurlMultiHandle $multi_handle, &$queued_messages = null): array|false {}
#[Native] function curl_multi_getcontent(CurlHandle $handle): ?string {}
#[Native] function curl_multi_close(CurlMultiHandle $multi_handle): void {}
#[Native] function curl_multi_errno(CurlMultiHandle $multi_handle): int {}
#[Native] function curl_multi_strerror(int $error_code): ?string {}
