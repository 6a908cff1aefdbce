<?php

#[Native, Pure]
function ord(string $character): int {}

#[Native, Pure]
function chr(int $codepoint): string {}

#[Native, Pure]
function substr(string $string, int $offset, ?int $length = null): string {}

#[Native, Pure]
function strrev(string $string): string {}

#[Native, Pure]
function str_repeat(string $string, int $times): string {}

#[Native, Pure]
function str_pad(string $string, int $length, string $pad_string = " ", int $pad_type = STR_PAD_RIGHT): string {}

#[Native, Pure]
function str_rot13(string $string): string {}

#[Native, Pure]
function count_chars(string $string, int $mode = 0): array|string {}

const STR_PAD_LEFT = 0;
const STR_PAD_RIGHT = 1;
const STR_PAD_BOTH = 2;

// extension: Core

#[Native, Pure]
function strlen(string $string): int {}
