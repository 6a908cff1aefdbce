<?php

#[Native, Pure]
function substr_compare(
    string $haystack,
    string $needle,
    int $offset,
    ?int $length = null,
    bool $case_insensitive = false,
): int {}

#[Native, Pure]
function strnatcmp(string $string1, string $string2): int {}

#[Native, Pure]
function strnatcasecmp(string $string1, string $string2): int {}

#[Native]
function strcoll(string $string1, string $string2): int {}

// extension: Core

#[Native, Pure]
function strcmp(string $string1, string $string2): int {}

#[Native, Pure]
function strncmp(string $string1, string $string2, int $length): int {}

#[Native, Pure]
function strcasecmp(string $string1, string $string2): int {}

#[Native, Pure]
function strncasecmp(string $string1, string $string2, int $length): int {}
