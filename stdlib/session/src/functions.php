<?php
// extension: session

const PHP_SESSION_DISABLED = 0;
const PHP_SESSION_NONE = 1;
const PHP_SESSION_ACTIVE = 2;

#[Native] function session_start(array $options = []): bool {}
#[Native] function session_status(): int {}
#[Native] function session_id(?string $id = null): string|false {}
#[Native] function session_create_id(string $prefix = ""): string|false {}
#[Native] function session_regenerate_id(bool $delete_old_session = false): bool {}
#[Native] function session_decode(string $data): bool {}
#[Native] function session_encode(): string|false {}
#[Native] function session_destroy(): bool {}
#[Native] function session_unset(): bool {}
#[Native] function session_gc(): int|false {}
#[Native] function session_write_close(): bool {}
#[Native(alias: 'session_write_close')] function session_commit(): bool {}
#[Native] function session_abort(): bool {}
#[Native] function session_reset(): bool {}
#[Native] function session_register_shutdown(): void {}
