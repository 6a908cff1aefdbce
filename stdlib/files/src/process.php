<?php

#[Native, Frameless]
function getenv(?string $name = null, bool $local_only = false): array|string|false {}

#[Native]
function putenv(string $assignment): bool {}

#[Native]
function getmypid(): int|false {}

#[Native]
function gethostname(): string|false {}

#[Native]
function php_uname(string $mode = 'a'): string {}

#[Native]
function getrusage(int $mode = 0): array|false {}

#[Native]
function sys_getloadavg(): array|false {}

#[Native]
function sleep(int $seconds): int {}

#[Native]
function usleep(int $microseconds): void {}

#[Native]
function time_nanosleep(int $seconds, int $nanoseconds): array|bool {}

#[Native]
function time_sleep_until(float $timestamp): bool {}

#[Native]
function getmyuid(): int|false {}

#[Native]
function getmygid(): int|false {}

#[Native]
function getmyinode(): int|false {}

#[Native]
function getlastmod(): int|false {}

#[Native]
function get_current_user(): string {}

#[Native]
function uniqid(string $prefix = '', bool $more_entropy = false): string {}

#[Native]
function ftok(string $filename, string $project_id): int {}
