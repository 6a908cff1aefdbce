<?php

#[Native, Pure]
function str_replace(
    array|string $search,
    array|string $replace,
    array|string $subject,
    &$count = null,
): array|string {}

#[Native, Pure]
function str_ireplace(
    array|string $search,
    array|string $replace,
    array|string $subject,
    &$count = null,
): array|string {}

#[Native, Pure]
function substr_replace(
    array|string $string,
    array|string $replace,
    array|int $offset,
    array|int|null $length = null,
): array|string {}
