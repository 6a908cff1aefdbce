<?php
// extension: mbstring

#[Native]
function mb_convert_encoding(
    array|string $string,
    string $to_encoding,
    array|string|null $from_encoding = null,
): array|string|false {}

#[Native]
function mb_detect_encoding(string $string, array|string|null $encodings = null, bool $strict = false): string|false {}

#[Native]
function mb_check_encoding(array|string|null $value = null, ?string $encoding = null): bool {}

#[Native]
function mb_scrub(string $string, ?string $encoding = null): string {}
