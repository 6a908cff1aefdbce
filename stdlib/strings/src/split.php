<?php

#[Native, Pure]
function explode(string $separator, string $string, int $limit = PHP_INT_MAX): array {}

#[Native]
function implode(array|string $separator, ?array $array = null): string {}

#[Native(alias: 'implode')]
function join(array|string $separator, ?array $array = null): string {}

#[Native, Pure]
function str_split(string $string, int $length = 1): array {}

#[Native]
function strtok(string $string, ?string $token = null): string|false {}

#[Native]
function str_word_count(string $string, int $format = 0, ?string $characters = null): array|int {}
