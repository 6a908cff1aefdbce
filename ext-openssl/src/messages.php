<?php
// extension: openssl

const PKCS7_DETACHED = 64;
const PKCS7_TEXT = 1;
const PKCS7_NOINTERN = 16;
const PKCS7_NOVERIFY = 32;
const PKCS7_NOCHAIN = 8;
const PKCS7_NOCERTS = 2;
const PKCS7_NOATTR = 256;
const PKCS7_BINARY = 128;
const PKCS7_NOSIGS = 4;
const PKCS7_NOOLDMIMETYPE = 1024;
const PKCS7_NOSMIMECAP = 512;
const PKCS7_CRLFEOL = 2048;
const PKCS7_NOCRL = 8192;
const PKCS7_NO_DUAL_CONTENT = 65536;
const OPENSSL_CMS_DETACHED = 64;
const OPENSSL_CMS_TEXT = 1;
const OPENSSL_CMS_NOINTERN = 16;
const OPENSSL_CMS_NOVERIFY = 32;
const OPENSSL_CMS_NOCERTS = 2;
const OPENSSL_CMS_NOATTR = 256;
const OPENSSL_CMS_BINARY = 128;
const OPENSSL_CMS_NOSIGS = 12;
const OPENSSL_CMS_OLDMIMETYPE = 1024;
const OPENSSL_ENCODING_DER = 0;
const OPENSSL_ENCODING_SMIME = 1;
const OPENSSL_ENCODING_PEM = 2;

#[Native]
function openssl_pkcs7_sign(
    string $input_filename,
    string $output_filename,
    OpenSSLCertificate|string $certificate,
    #[\SensitiveParameter] $private_key,
    ?array $headers,
    int $flags = PKCS7_DETACHED,
    ?string $untrusted_certificates_filename = null,
): bool {}

#[Native]
function openssl_pkcs7_verify(
    string $input_filename,
    int $flags,
    ?string $signers_certificates_filename = null,
    array $ca_info = [],
    ?string $untrusted_certificates_filename = null,
    ?string $content = null,
    ?string $output_filename = null,
): int|bool {}

#[Native]
function openssl_pkcs7_encrypt(
    string $input_filename,
    string $output_filename,
    $certificate,
    ?array $headers,
    int $flags = 0,
    int $cipher_algo = OPENSSL_CIPHER_AES_128_CBC,
): bool {}

#[Native]
function openssl_pkcs7_decrypt(
    string $input_filename,
    string $output_filename,
    #[\SensitiveParameter] $certificate,
    #[\SensitiveParameter] $private_key = null,
): bool {}

#[Native]
function openssl_pkcs7_read(string $data, &$certificates): bool {}

#[Native]
function openssl_cms_sign(
    string $input_filename,
    string $output_filename,
    OpenSSLCertificate|string $certificate,
    #[\SensitiveParameter] $private_key,
    ?array $headers,
    int $flags = 0,
    int $encoding = OPENSSL_ENCODING_SMIME,
    ?string $untrusted_certificates_filename = null,
): bool {}

#[Native]
function openssl_cms_verify(
    string $input_filename,
    int $flags = 0,
    ?string $certificates = null,
    array $ca_info = [],
    ?string $untrusted_certificates_filename = null,
    ?string $content = null,
    ?string $pk7 = null,
    ?string $sigfile = null,
    int $encoding = OPENSSL_ENCODING_SMIME,
): bool {}

#[Native]
function openssl_cms_encrypt(
    string $input_filename,
    string $output_filename,
    $certificate,
    ?array $headers,
    int $flags = 0,
    int $encoding = OPENSSL_ENCODING_SMIME,
    string|int $cipher_algo = OPENSSL_CIPHER_AES_128_CBC,
): bool {}

#[Native]
function openssl_cms_decrypt(
    string $input_filename,
    string $output_filename,
    #[\SensitiveParameter] $certificate,
    #[\SensitiveParameter] $private_key = null,
    int $encoding = OPENSSL_ENCODING_SMIME,
): bool {}

#[Native]
function openssl_cms_read(string $input_filename, &$certificates): bool {}
