<?php
// extension: mbstring

const MB_ONIGURUMA_VERSION = UNKNOWN;

#[Native]
function mb_regex_encoding(?string $encoding = null): string|bool {}

#[Native]
function mb_regex_set_options(?string $options = null): string {}

#[Native]
function mb_ereg(string $pattern, string $string, &$matches = null): bool {}

#[Native]
function mb_eregi(string $pattern, string $string, &$matches = null): bool {}

#[Native]
function mb_ereg_match(string $pattern, string $string, ?string $options = null): bool {}

#[Native]
function mb_split(string $pattern, string $string, int $limit = -1): array|false {}
