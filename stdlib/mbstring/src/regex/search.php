<?php
// extension: mbstring

#[Native]
function mb_ereg_search(?string $pattern = null, ?string $options = null): bool {}

#[Native]
function mb_ereg_search_pos(?string $pattern = null, ?string $options = null): array|false {}

#[Native]
function mb_ereg_search_regs(?string $pattern = null, ?string $options = null): array|false {}

#[Native]
function mb_ereg_search_init(string $string, ?string $pattern = null, ?string $options = null): bool {}

#[Native]
function mb_ereg_search_getregs(): array|false {}

#[Native]
function mb_ereg_search_getpos(): int {}

#[Native]
function mb_ereg_search_setpos(int $offset): bool {}
