<?php
// extension: hash

#[Native]
function hash_file(string $algo, string $filename, bool $binary = false, array $options = []): string|false {}

#[Native]
function hash_hmac_file(
    string $algo,
    string $filename,
    #[\SensitiveParameter] string $key,
    bool $binary = false,
): string|false {}

#[Native]
function hash_update_stream(HashContext $context, $stream, int $length = -1): int {}

#[Native]
function hash_update_file(HashContext $context, string $filename, $stream_context = null): bool {}
