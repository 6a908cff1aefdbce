<?php

#[Native, Pure]
function sprintf(string $format, mixed ...$values): string {}

#[Native, Pure]
function vsprintf(string $format, array $values): string {}

#[Native]
function printf(string $format, mixed ...$values): int {}

#[Native]
function vprintf(string $format, array $values): int {}
