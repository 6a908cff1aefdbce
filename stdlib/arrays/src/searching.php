<?php

#[Native, Pure] function in_array(mixed $needle, array $haystack, bool $strict = false): bool {}
#[Native, Pure] function array_search(mixed $needle, array $haystack, bool $strict = false): int|string|false {}
#[Native, Pure] function array_keys(array $array, #[Optional] mixed $filter_value, bool $strict = false): array {}
#[Native, Pure] function array_key_exists($key, array $array): bool {}
#[Native(alias: 'array_key_exists'), Pure] function key_exists($key, array $array): bool {}
#[Native, Pure] function array_key_first(array $array): int|string|null {}
#[Native, Pure] function array_key_last(array $array): int|string|null {}
#[Native, Pure] function array_first(array $array): mixed {}
#[Native, Pure] function array_last(array $array): mixed {}
#[Native, Pure] function array_is_list(array $array): bool {}
