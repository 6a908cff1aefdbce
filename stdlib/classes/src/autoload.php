<?php
// extension: SPL

#[Native]
function spl_autoload(string $class, ?string $file_extensions = null): void {}

#[Native]
function spl_autoload_call(string $class): void {}

#[Native]
function spl_autoload_extensions(?string $file_extensions = null): ?string {}

#[Native]
function spl_autoload_functions(): array {}

#[Native]
function spl_autoload_register(?callable $callback = null, bool $throw = true, bool $prepend = false): bool {}

#[Native]
function spl_autoload_unregister(callable $callback): bool {}
