<?php
// extension: openssl

const OPENSSL_KEYTYPE_RSA = 0, OPENSSL_KEYTYPE_DSA = 1, OPENSSL_KEYTYPE_DH = 2, OPENSSL_KEYTYPE_EC = 3,
    OPENSSL_KEYTYPE_X25519 = 4, OPENSSL_KEYTYPE_ED25519 = 5, OPENSSL_KEYTYPE_X448 = 6,
    OPENSSL_KEYTYPE_ED448 = 7;

#[Native]
function openssl_pkey_new(?array $options = null): OpenSSLAsymmetricKey|false {}

#[Native]
function openssl_get_curve_names(): array|false {}
