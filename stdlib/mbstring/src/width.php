<?php
// extension: mbstring

#[Native, Frameless]
function mb_strwidth(string $string, ?string $encoding = null): int {}

#[Native]
function mb_strimwidth(
    string $string,
    int $start,
    int $width,
    string $trim_marker = "",
    ?string $encoding = null,
): string {}
