<?php
// extension: mbstring

#[Native]
function mb_ereg_replace(
    string $pattern,
    string $replacement,
    string $string,
    ?string $options = null,
): string|false|null {}

#[Native]
function mb_eregi_replace(
    string $pattern,
    string $replacement,
    string $string,
    ?string $options = null,
): string|false|null {}

#[Native]
function mb_ereg_replace_callback(
    string $pattern,
    callable $callback,
    string $string,
    ?string $options = null,
): string|false|null {}
