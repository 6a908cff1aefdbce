<?php

#[Native, Pure]
function strpos(string $haystack, string $needle, int $offset = 0): int|false {}

#[Native, Pure]
function stripos(string $haystack, string $needle, int $offset = 0): int|false {}

#[Native, Pure]
function strrpos(string $haystack, string $needle, int $offset = 0): int|false {}

#[Native, Pure]
function strripos(string $haystack, string $needle, int $offset = 0): int|false {}

#[Native, Pure]
function str_contains(string $haystack, string $needle): bool {}

#[Native, Pure]
function str_starts_with(string $haystack, string $needle): bool {}

#[Native, Pure]
function str_ends_with(string $haystack, string $needle): bool {}

#[Native, Pure]
function strstr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Native(alias: 'strstr'), Pure]
function strchr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Native, Pure]
function stristr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Native, Pure]
function strrchr(string $haystack, string $needle, bool $before_needle = false): string|false {}

#[Native, Pure]
function strpbrk(string $string, string $characters): string|false {}

#[Native, Pure]
function substr_count(string $haystack, string $needle, int $offset = 0, ?int $length = null): int {}

#[Native, Pure]
function strspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}

#[Native, Pure]
function strcspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}
