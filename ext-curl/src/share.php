<?php
// extension: curl

#[Native(instance: 'ShareHandle'), NotSerializable, MadeBy('curl_share_init()')]
final class CurlShareHandle {}

#[Native(instance: 'ShareHandle'), NotSerializable, MadeBy('curl_share_init_persistent()')]
final class CurlSharePersistentHandle
{
    public readonly array $options;
}

#[Native] function curl_share_init(): CurlShareHandle {}
#[Native] function curl_share_init_persistent(array $share_options): CurlSharePersistentHandle {}
#[Native] function curl_share_setopt(CurlShareHandle $share_handle, int $option, mixed $value): bool {}
#[Native] function curl_share_errno(CurlShareHandle $share_handle): int {}
#[Native] function curl_share_strerror(int $error_code): ?string {}

#[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
function curl_share_close(CurlShareHandle $share_handle): void {}
