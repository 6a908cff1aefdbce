<?php
// extension: curl

#[Native(instance: 'ShareHandle'), NotSerializable]
final class CurlShareHandle
{
    public function __construct()
    {
        throw new Error('Cannot directly construct CurlShareHandle, use curl_share_init() instead');
    }
}

#[Native(instance: 'ShareHandle'), NotSerializable]
final class CurlSharePersistentHandle
{
    public readonly array $options;

    public function __construct()
    {
        throw new Error(
            'Cannot directly construct CurlSharePersistentHandle, use curl_share_init_persistent() instead',
        );
    }
}

#[Native] function curl_share_init(): CurlShareHandle {}
#[Native] function curl_share_init_persistent(array $share_options): CurlSharePersistentHandle {}
#[Native] function curl_share_setopt(CurlShareHandle $share_handle, int $option, mixed $value): bool {}
#[Native] function curl_share_errno(CurlShareHandle $share_handle): int {}
#[Native] function curl_share_strerror(int $error_code): ?string {}

#[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')]
function curl_share_close(CurlShareHandle $share_handle): void {}
