<?php
// extension: mbstring

#[Native]
function mb_encode_mimeheader(
    string $string,
    ?string $charset = null,
    ?string $transfer_encoding = null,
    string $newline = "\r\n",
    int $indent = 0,
): string {}

#[Native]
function mb_decode_mimeheader(string $string): string {}
