<?php
// extension: openssl

#[Native]
function openssl_csr_new(
    array $distinguished_names,
    #[\SensitiveParameter] &$private_key,
    ?array $options = null,
    ?array $extra_attributes = null,
): OpenSSLCertificateSigningRequest|bool {}

#[Native]
function openssl_csr_sign(
    OpenSSLCertificateSigningRequest|string $csr,
    OpenSSLCertificate|string|null $ca_certificate,
    #[\SensitiveParameter] $private_key,
    int $days,
    ?array $options = null,
    int $serial = 0,
    ?string $serial_hex = null,
): OpenSSLCertificate|false {}

#[Native]
function openssl_csr_export(OpenSSLCertificateSigningRequest|string $csr, &$output, bool $no_text = true): bool {}

#[Native]
function openssl_csr_export_to_file(
    OpenSSLCertificateSigningRequest|string $csr,
    string $output_filename,
    bool $no_text = true,
): bool {}

#[Native]
function openssl_csr_get_subject(
    OpenSSLCertificateSigningRequest|string $csr,
    bool $short_names = true,
): array|false {}

#[Native]
function openssl_csr_get_public_key(
    OpenSSLCertificateSigningRequest|string $csr,
    bool $short_names = true,
): OpenSSLAsymmetricKey|false {}

#[Native(instance: 'RequestObject'), NotSerializable, MadeBy('openssl_csr_new()')]
final class OpenSSLCertificateSigningRequest {}
