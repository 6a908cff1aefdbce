<?php
// extension: openssl

const OPENSSL_ALGO_SHA1 = 1, OPENSSL_ALGO_MD5 = 2, OPENSSL_ALGO_MD4 = 3, OPENSSL_ALGO_SHA224 = 6,
    OPENSSL_ALGO_SHA256 = 7, OPENSSL_ALGO_SHA384 = 8, OPENSSL_ALGO_SHA512 = 9,
    OPENSSL_ALGO_RMD160 = 10;

#[Native]
function openssl_digest(string $data, string $digest_algo, bool $binary = false): string|false {}

#[Native]
function openssl_get_md_methods(bool $aliases = false): array {}

#[Native]
function openssl_pbkdf2(
    #[\SensitiveParameter] string $password,
    string $salt,
    int $key_length,
    int $iterations,
    string $digest_algo = 'sha1',
): string|false {}
