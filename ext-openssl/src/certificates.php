<?php
// extension: openssl

const X509_PURPOSE_SSL_CLIENT = 1, X509_PURPOSE_SSL_SERVER = 2, X509_PURPOSE_NS_SSL_SERVER = 3,
    X509_PURPOSE_SMIME_SIGN = 4, X509_PURPOSE_SMIME_ENCRYPT = 5, X509_PURPOSE_CRL_SIGN = 6,
    X509_PURPOSE_ANY = 7, X509_PURPOSE_OCSP_HELPER = 8, X509_PURPOSE_TIMESTAMP_SIGN = 9;

#[Native(instance: 'CertificateObject'), NotSerializable, MadeBy('openssl_x509_read()')]
final class OpenSSLCertificate {}

#[Native]
function openssl_x509_read(OpenSSLCertificate|string $certificate): OpenSSLCertificate|false {}

#[Native]
function openssl_x509_parse(OpenSSLCertificate|string $certificate, bool $short_names = true): array|false {}

#[Native]
function openssl_x509_export(OpenSSLCertificate|string $certificate, &$output, bool $no_text = true): bool {}

#[Native]
function openssl_x509_export_to_file(
    OpenSSLCertificate|string $certificate,
    string $output_filename,
    bool $no_text = true,
): bool {}

#[Native]
function openssl_x509_fingerprint(
    OpenSSLCertificate|string $certificate,
    string $digest_algo = 'sha1',
    bool $binary = false,
): string|false {}

#[Native]
function openssl_x509_check_private_key(
    OpenSSLCertificate|string $certificate,
    #[\SensitiveParameter] $private_key,
): bool {}

#[Native]
function openssl_x509_verify(OpenSSLCertificate|string $certificate, $public_key): int {}

#[\Deprecated(since: '8.0', message: 'as OpenSSLCertificate objects are freed automatically')]
function openssl_x509_free(OpenSSLCertificate $certificate): void {}
