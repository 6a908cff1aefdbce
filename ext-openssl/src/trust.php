<?php
// extension: openssl

#[Native]
function openssl_x509_checkpurpose(
    OpenSSLCertificate|string $certificate,
    int $purpose,
    array $ca_info = [],
    ?string $untrusted_certificates_file = null,
): int|bool {}
