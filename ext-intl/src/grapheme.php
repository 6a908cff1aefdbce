<?php
// extension: intl

const GRAPHEME_EXTR_COUNT = 0;
const GRAPHEME_EXTR_MAXBYTES = 1;
const GRAPHEME_EXTR_MAXCHARS = 2;

#[Native] function grapheme_strlen(string $string): int|false|null {}
#[Native] function grapheme_strpos(string $haystack, string $needle, int $offset = 0, string $locale = ''): int|false {}
#[Native]
function grapheme_stripos(string $haystack, string $needle, int $offset = 0, string $locale = ''): int|false {}
#[Native]
function grapheme_strrpos(string $haystack, string $needle, int $offset = 0, string $locale = ''): int|false {}
#[Native]
function grapheme_strripos(string $haystack, string $needle, int $offset = 0, string $locale = ''): int|false {}
#[Native]
function grapheme_substr(string $string, int $offset, ?int $length = null, string $locale = ''): string|false {}
#[Native]
function grapheme_strstr(
    string $haystack,
    string $needle,
    bool $beforeNeedle = false,
    string $locale = '',
): string|false {}
#[Native]
function grapheme_stristr(
    string $haystack,
    string $needle,
    bool $beforeNeedle = false,
    string $locale = '',
): string|false {}
#[Native] function grapheme_str_split(string $string, int $length = 1): array|false {}
#[Native]
function grapheme_levenshtein(
    string $string1,
    string $string2,
    int $insertion_cost = 1,
    int $replacement_cost = 1,
    int $deletion_cost = 1,
    string $locale = '',
): int|false {}
#[Native]
function grapheme_extract(
    string $haystack,
    int $size,
    int $type = GRAPHEME_EXTR_COUNT,
    int $offset = 0,
    &$next = null,
): string|false {}
