<?php

const COUNT_NORMAL = 0;
const COUNT_RECURSIVE = 1;

#[Native] function count(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[Native(alias: 'count')] function sizeof(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[Native, Pure] function min(mixed $value, mixed ...$values): mixed {}
#[Native, Pure] function max(mixed $value, mixed ...$values): mixed {}
#[Native, Pure] function array_sum(array $array): int|float {}
#[Native, Pure] function array_product(array $array): int|float {}
#[Native, Pure] function array_count_values(array $array): array {}
