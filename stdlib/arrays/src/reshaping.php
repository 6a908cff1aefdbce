<?php

const CASE_LOWER = 0;
const CASE_UPPER = 1;

#[Native, Pure] function array_values(array $array): array {}
#[Native, Pure] function array_slice(array $array, int $offset, ?int $length = null, bool $preserve_keys = false): array {}
#[Native, Pure] function array_reverse(array $array, bool $preserve_keys = false): array {}
#[Native, Pure] function array_chunk(array $array, int $length, bool $preserve_keys = false): array {}
#[Native, Pure] function array_flip(array $array): array {}
#[Native, Pure] function array_change_key_case(array $array, int $case = CASE_LOWER): array {}
#[Native, Pure] function array_column(array $array, int|string|null $column_key, int|string|null $index_key = null): array {}
