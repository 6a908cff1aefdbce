<?php
// extension: Core

#[Native] function exit(string|int $status = 0): never {}
#[Native(alias: 'exit')] function die(string|int $status = 0): never {}
#[Native] function clone(object $object, array $withProperties = []): object {}
#[Native] function get_included_files(): array {}
#[Native(alias: 'get_included_files')] function get_required_files(): array {}

// extension: standard
#[Native] function register_shutdown_function(callable $callback, mixed ...$args): void {}
#[Native] function register_tick_function(callable $callback, mixed ...$args): bool {}
#[Native] function unregister_tick_function(callable $callback): void {}
#[Native] function stream_resolve_include_path(string $filename): string|false {}
