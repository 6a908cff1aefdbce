<?php

#[Native, Pure] function range(string|int|float $start, string|int|float $end, int|float $step = 1): array {}
#[Native, Pure] function array_fill(int $start_index, int $count, mixed $value): array {}
#[Native, Pure] function array_fill_keys(array $keys, mixed $value): array {}
#[Native, Pure] function array_combine(array $keys, array $values): array {}
#[Native, Pure] function array_pad(array $array, int $length, mixed $value): array {}
