<?php
// extension: Core

#[Native] function gc_collect_cycles(): int {}
#[Native] function gc_enabled(): bool {}
#[Native] function gc_status(): array {}

function gc_enable(): void
{
    ini_set('zend.enable_gc', '1');
}

function gc_disable(): void
{
    ini_set('zend.enable_gc', '0');
}

/** The heap keeps its free blocks until the request ends, so there is never anything to give back. */
function gc_mem_caches(): int
{
    return 0;
}

#[Native]
function get_resources(?string $type = null): array {}

// extension: standard
#[Native] function memory_get_usage(bool $real_usage = false): int {}
#[Native] function memory_get_peak_usage(bool $real_usage = false): int {}
#[Native] function memory_reset_peak_usage(): void {}
