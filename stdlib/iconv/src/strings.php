<?php
// extension: iconv

const ICONV_IMPL = 'glibc';
const ICONV_VERSION = UNKNOWN;

#[Native]
function iconv(string $from_encoding, string $to_encoding, string $string): string|false {}

#[Native]
function iconv_strlen(string $string, ?string $encoding = null): int|false {}

#[Native]
function iconv_substr(string $string, int $offset, ?int $length = null, ?string $encoding = null): string|false {}

#[Native]
function iconv_strpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

#[Native]
function iconv_strrpos(string $haystack, string $needle, ?string $encoding = null): int|false {}
