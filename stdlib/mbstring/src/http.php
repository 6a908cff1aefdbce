<?php
// extension: mbstring

#[Native]
function mb_http_input(?string $type = null): array|string|false {}

#[Native]
function mb_http_output(?string $encoding = null): string|bool {}

#[Native]
function mb_output_handler(string $string, int $status): string {}

#[Native]
function mb_parse_str(string $string, &$result): bool {}
