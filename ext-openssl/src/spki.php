<?php
// extension: openssl

#[Native]
function openssl_spki_new(
    #[\SensitiveParameter] OpenSSLAsymmetricKey $private_key,
    string $challenge,
    int $digest_algo = OPENSSL_ALGO_MD5,
): string|false {}

#[Native]
function openssl_spki_verify(string $spki): bool {}

#[Native]
function openssl_spki_export(string $spki): string|false {}

#[Native]
function openssl_spki_export_challenge(string $spki): string|false {}
