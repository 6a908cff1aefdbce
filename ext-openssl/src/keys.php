<?php
// extension: openssl

const OPENSSL_CIPHER_RC2_40 = 0, OPENSSL_CIPHER_RC2_128 = 1, OPENSSL_CIPHER_RC2_64 = 2,
    OPENSSL_CIPHER_DES = 3, OPENSSL_CIPHER_3DES = 4, OPENSSL_CIPHER_AES_128_CBC = 5,
    OPENSSL_CIPHER_AES_192_CBC = 6, OPENSSL_CIPHER_AES_256_CBC = 7;

#[Native(instance: 'KeyObject'), NotSerializable, MadeBy('openssl_pkey_new()')]
final class OpenSSLAsymmetricKey {}

#[Native]
function openssl_pkey_get_public($public_key): OpenSSLAsymmetricKey|false {}

#[Native]
function openssl_pkey_get_private(
    #[\SensitiveParameter] $private_key,
    #[\SensitiveParameter] ?string $passphrase = null,
): OpenSSLAsymmetricKey|false {}

#[Native]
function openssl_pkey_get_details(OpenSSLAsymmetricKey $key): array|false {}

#[Native]
function openssl_pkey_export(
    #[\SensitiveParameter] $key,
    &$output,
    #[\SensitiveParameter] ?string $passphrase = null,
    ?array $options = null,
): bool {}

#[Native]
function openssl_pkey_export_to_file(
    #[\SensitiveParameter] $key,
    string $output_filename,
    #[\SensitiveParameter] ?string $passphrase = null,
    ?array $options = null,
): bool {}

#[Native]
function openssl_pkey_derive($public_key, #[\SensitiveParameter] $private_key, int $key_length = 0): string|false {}

#[Native]
function openssl_dh_compute_key(
    string $public_key,
    #[\SensitiveParameter] OpenSSLAsymmetricKey $private_key,
): string|false {}

#[Native(alias: 'openssl_pkey_get_public')]
function openssl_get_publickey($public_key): OpenSSLAsymmetricKey|false {}

#[Native(alias: 'openssl_pkey_get_private')]
function openssl_get_privatekey(
    #[\SensitiveParameter] $private_key,
    #[\SensitiveParameter] ?string $passphrase = null,
): OpenSSLAsymmetricKey|false {}

#[\Deprecated(since: '8.0', message: 'as OpenSSLAsymmetricKey objects are freed automatically')]
function openssl_pkey_free(OpenSSLAsymmetricKey $key): void {}

#[\Deprecated(since: '8.0', message: 'as OpenSSLAsymmetricKey objects are freed automatically')]
function openssl_free_key(OpenSSLAsymmetricKey $key): void {}
