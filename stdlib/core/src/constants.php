<?php
// extension: Core

#[Native] function define(string $constant_name, mixed $value, bool $case_insensitive = false): bool {}
#[Native] function defined(string $constant_name): bool {}
#[Native] function get_defined_constants(bool $categorize = false): array {}

// extension: standard
#[Native] function constant(string $name): mixed {}
