<?php

#[Native, Pure] function bindec(string $binary_string): int|float {}
#[Native, Pure] function octdec(string $octal_string): int|float {}
#[Native, Pure] function hexdec(string $hex_string): int|float {}
#[Native, Pure] function decbin(int $num): string {}
#[Native, Pure] function decoct(int $num): string {}
#[Native, Pure] function dechex(int $num): string {}
#[Native] function base_convert(string $num, int $from_base, int $to_base): string {}
