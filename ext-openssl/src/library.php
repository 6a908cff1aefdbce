<?php
// extension: openssl

const OPENSSL_VERSION_TEXT = UNKNOWN;
const OPENSSL_VERSION_NUMBER = UNKNOWN;
const OPENSSL_DEFAULT_STREAM_CIPHERS = UNKNOWN;
const OPENSSL_TLSEXT_SERVER_NAME = 1;

#[Native]
function openssl_error_string(): string|false {}

#[Native]
function openssl_random_pseudo_bytes(int $length, &$strong_result = null): string {}

#[Native]
function openssl_get_cert_locations(): array {}
