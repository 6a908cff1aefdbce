<?php

const ARRAY_FILTER_USE_BOTH = 1;
const ARRAY_FILTER_USE_KEY = 2;

#[Native] function array_map(?callable $callback, array $array, array ...$arrays): array {}
#[Native] function array_filter(array $array, ?callable $callback = null, int $mode = 0): array {}
#[Native] function array_reduce(array $array, callable $callback, mixed $initial = null): mixed {}
#[Native] function array_find(array $array, callable $callback): mixed {}
#[Native] function array_find_key(array $array, callable $callback): mixed {}
#[Native] function array_any(array $array, callable $callback): bool {}
#[Native] function array_all(array $array, callable $callback): bool {}
#[Native] function array_walk(array|object &$array, callable $callback, #[Optional] mixed $arg): true {}
#[Native] function array_walk_recursive(array|object &$array, callable $callback, #[Optional] mixed $arg): true {}
