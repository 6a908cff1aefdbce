<?php
// extension: iconv

#[Native]
function iconv_set_encoding(string $type, string $encoding): bool {}

#[Native]
function iconv_get_encoding(string $type = "all"): array|string|false {}
