<?php
// extension: bcmath

#[Native]
function bcadd(string $num1, string $num2, ?int $scale = null): string {}

#[Native]
function bcsub(string $num1, string $num2, ?int $scale = null): string {}

#[Native]
function bcmul(string $num1, string $num2, ?int $scale = null): string {}

#[Native]
function bcdiv(string $num1, string $num2, ?int $scale = null): string {}

#[Native]
function bcmod(string $num1, string $num2, ?int $scale = null): string {}

#[Native]
function bcdivmod(string $num1, string $num2, ?int $scale = null): array {}

#[Native]
function bcpowmod(string $num, string $exponent, string $modulus, ?int $scale = null): string {}

#[Native]
function bcpow(string $num, string $exponent, ?int $scale = null): string {}

#[Native]
function bcsqrt(string $num, ?int $scale = null): string {}

#[Native]
function bccomp(string $num1, string $num2, ?int $scale = null): int {}

#[Native]
function bcscale(?int $scale = null): int {}

#[Native]
function bcfloor(string $num): string {}

#[Native]
function bcceil(string $num): string {}

#[Native]
function bcround(string $num, int $precision = 0, RoundingMode $mode = RoundingMode::HalfAwayFromZero): string {}
