<?php

#[Native, Pure]
function explode(string $separator, string $string, int $limit = PHP_INT_MAX): array {}

#[Native, Pure]
function implode(array|string $separator, ?array $array = null): string {}

#[Native(alias: 'implode'), Pure]
function join(array|string $separator, ?array $array = null): string {}

#[Native, Pure]
function str_split(string $string, int $length = 1): array {}

#[Native, Frameless]
function strtok(string $string, ?string $token = null): string|false {}

#[Native, Pure]
function str_word_count(string $string, int $format = 0, ?string $characters = null): array|int {}
