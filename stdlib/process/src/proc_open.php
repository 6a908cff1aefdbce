<?php

#[Native]
function proc_open(array|string $command, array $descriptor_spec, &$pipes, ?string $cwd = null, ?array $env_vars = null, ?array $options = null) {}

#[Native]
function proc_close($process): int {}

#[Native]
function proc_terminate($process, int $signal = 15): bool {}

#[Native]
function proc_get_status($process): array {}

#[Native]
function proc_nice(int $priority): bool {}
