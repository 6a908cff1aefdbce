<?php

#[Native, Pure] function gettype(mixed $value): string {}
#[Native, Pure] function get_debug_type(mixed $value): string {}
#[Native] function settype(mixed &$var, string $type): bool {}

#[Native, Pure] function intval(mixed $value, int $base = 10): int {}
#[Native, Pure] function floatval(mixed $value): float {}
#[Native(alias: 'floatval'), Pure] function doubleval(mixed $value): float {}
#[Native, Pure] function boolval(mixed $value): bool {}
#[Native, Pure] function strval(mixed $value): string {}

#[Native, Pure] function is_null(mixed $value): bool {}
#[Native, Pure] function is_bool(mixed $value): bool {}
#[Native, Pure] function is_int(mixed $value): bool {}
#[Native(alias: 'is_int'), Pure] function is_integer(mixed $value): bool {}
#[Native(alias: 'is_int'), Pure] function is_long(mixed $value): bool {}
#[Native, Pure] function is_float(mixed $value): bool {}
#[Native(alias: 'is_float'), Pure] function is_double(mixed $value): bool {}
#[Native, Pure] function is_numeric(mixed $value): bool {}
#[Native, Pure] function is_string(mixed $value): bool {}
#[Native, Pure] function is_array(mixed $value): bool {}
#[Native, Pure] function is_object(mixed $value): bool {}
#[Native, Pure] function is_scalar(mixed $value): bool {}
#[Native, Pure] function is_iterable(mixed $value): bool {}
#[Native, Pure] function is_countable(mixed $value): bool {}
#[Native, Pure] function is_resource(mixed $value): bool {}

// extension: Core
#[Native] function get_resource_type($resource): string {}
#[Native] function get_resource_id($resource): int {}
