<?php

const INF = UNKNOWN;
const NAN = UNKNOWN;

#[Native, Pure] function abs(int|float $num): int|float {}
#[Native, Pure] function intdiv(int $num1, int $num2): int {}
#[Native, Pure] function fmod(float $num1, float $num2): float {}
#[Native, Pure] function fdiv(float $num1, float $num2): float {}
#[Native, Pure] function pow(mixed $num, mixed $exponent): int|float|object {}
#[Native, Pure] function fpow(float $num, float $exponent): float {}
#[Native, Pure] function is_finite(float $num): bool {}
#[Native, Pure] function is_infinite(float $num): bool {}
#[Native, Pure] function is_nan(float $num): bool {}
