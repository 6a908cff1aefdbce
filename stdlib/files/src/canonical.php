<?php

#[Native, Frameless]
function realpath(string $path): string|false {}

#[Native, Frameless]
function clearstatcache(bool $clear_realpath_cache = false, string $filename = ''): void {}

#[Native]
function realpath_cache_size(): int {}

#[Native]
function realpath_cache_get(): array {}
