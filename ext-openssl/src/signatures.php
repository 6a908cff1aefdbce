<?php
// extension: openssl

const OPENSSL_PKCS1_PADDING = 1, OPENSSL_NO_PADDING = 3, OPENSSL_PKCS1_OAEP_PADDING = 4,
    OPENSSL_PKCS1_PSS_PADDING = 6;

#[Native]
function openssl_sign(
    string $data,
    &$signature,
    #[\SensitiveParameter] $private_key,
    string|int $algorithm = OPENSSL_ALGO_SHA1,
    int $padding = 0,
): bool {}

#[Native]
function openssl_verify(
    string $data,
    string $signature,
    $public_key,
    string|int $algorithm = OPENSSL_ALGO_SHA1,
    int $padding = 0,
): int|false {}

#[Native]
function openssl_private_encrypt(
    #[\SensitiveParameter] string $data,
    &$encrypted_data,
    #[\SensitiveParameter] $private_key,
    int $padding = OPENSSL_PKCS1_PADDING,
): bool {}

#[Native]
function openssl_private_decrypt(
    string $data,
    #[\SensitiveParameter] &$decrypted_data,
    #[\SensitiveParameter] $private_key,
    int $padding = OPENSSL_PKCS1_PADDING,
    ?string $digest_algo = null,
): bool {}

#[Native]
function openssl_public_encrypt(
    #[\SensitiveParameter] string $data,
    &$encrypted_data,
    $public_key,
    int $padding = OPENSSL_PKCS1_PADDING,
    ?string $digest_algo = null,
): bool {}

#[Native]
function openssl_public_decrypt(
    string $data,
    #[\SensitiveParameter] &$decrypted_data,
    $public_key,
    int $padding = OPENSSL_PKCS1_PADDING,
): bool {}
