<?php
// extension: mbstring

#[Native, Frameless]
function mb_strpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

#[Native]
function mb_strrpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

#[Native]
function mb_stripos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

#[Native]
function mb_strripos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

#[Native]
function mb_strstr(
    string $haystack,
    string $needle,
    bool $before_needle = false,
    ?string $encoding = null,
): string|false {}

#[Native]
function mb_strrchr(
    string $haystack,
    string $needle,
    bool $before_needle = false,
    ?string $encoding = null,
): string|false {}

#[Native]
function mb_stristr(
    string $haystack,
    string $needle,
    bool $before_needle = false,
    ?string $encoding = null,
): string|false {}

#[Native]
function mb_strrichr(
    string $haystack,
    string $needle,
    bool $before_needle = false,
    ?string $encoding = null,
): string|false {}

#[Native]
function mb_substr_count(string $haystack, string $needle, ?string $encoding = null): int {}
