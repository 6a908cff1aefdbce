<?php
// extension: mbstring

#[Native, Frameless]
function mb_strlen(string $string, ?string $encoding = null): int {}

#[Native, Frameless]
function mb_substr(string $string, int $start, ?int $length = null, ?string $encoding = null): string {}

#[Native]
function mb_strcut(string $string, int $start, ?int $length = null, ?string $encoding = null): string {}

#[Native, Frameless]
function mb_str_split(string $string, int $length = 1, ?string $encoding = null): array {}

#[Native]
function mb_trim(string $string, ?string $characters = null, ?string $encoding = null): string {}

#[Native]
function mb_ltrim(string $string, ?string $characters = null, ?string $encoding = null): string {}

#[Native]
function mb_rtrim(string $string, ?string $characters = null, ?string $encoding = null): string {}

#[Native]
function mb_str_pad(
    string $string,
    int $length,
    string $pad_string = " ",
    int $pad_type = STR_PAD_RIGHT,
    ?string $encoding = null,
): string {}

#[Native, Frameless]
function mb_ord(string $string, ?string $encoding = null): int|false {}

#[Native]
function mb_chr(int $codepoint, ?string $encoding = null): string|false {}
