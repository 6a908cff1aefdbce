<?php
// extension: pcre

const PREG_PATTERN_ORDER = 1;
const PREG_SET_ORDER = 2;
const PREG_OFFSET_CAPTURE = 256;
const PREG_UNMATCHED_AS_NULL = 512;
const PREG_GREP_INVERT = 1;

#[Native, Frameless]
function preg_match(string $pattern, string $subject, &$matches = null, int $flags = 0, int $offset = 0): int|false {}

#[Native, Frameless]
function preg_match_all(
    string $pattern,
    string $subject,
    &$matches = null,
    int $flags = 0,
    int $offset = 0,
): int|false {}

#[Native, Frameless]
function preg_grep(string $pattern, array $array, int $flags = 0): array|false {}
