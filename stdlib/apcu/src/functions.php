<?php
// extension: apcu

#[Native] function apcu_enabled(): bool {}
#[Native] function apcu_store($key, #[Optional] mixed $value, int $ttl = 0): array|bool {}
#[Native] function apcu_add($key, #[Optional] mixed $value, int $ttl = 0): array|bool {}
#[Native] function apcu_fetch($key, &$success = null): mixed {}
#[Native] function apcu_exists($key): array|bool {}
#[Native] function apcu_delete($key): array|bool {}
#[Native] function apcu_entry(string $key, callable $callback, int $ttl = 0): mixed {}
#[Native] function apcu_inc(string $key, int $step = 1, &$success = null, int $ttl = 0): int|false {}
#[Native] function apcu_dec(string $key, int $step = 1, &$success = null, int $ttl = 0): int|false {}
#[Native] function apcu_cas(string $key, int $old, int $new): bool {}
#[Native] function apcu_clear_cache(): bool {}
#[Native] function apcu_cache_info(bool $limited = false): array|false {}
#[Native] function apcu_key_info(string $key): ?array {}
#[Native] function apcu_sma_info(bool $limited = false): array|false {}
