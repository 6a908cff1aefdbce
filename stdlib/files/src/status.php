<?php

#[Native]
function file_exists(string $filename): bool {}

#[Native]
function is_file(string $filename): bool {}

#[Native]
function is_dir(string $filename): bool {}

#[Native]
function is_link(string $filename): bool {}

#[Native]
function is_readable(string $filename): bool {}

#[Native]
function is_writable(string $filename): bool {}

#[Native(alias: 'is_writable')]
function is_writeable(string $filename): bool {}

#[Native]
function is_executable(string $filename): bool {}

#[Native]
function stat(string $filename): array|false {}

#[Native]
function lstat(string $filename): array|false {}

#[Native]
function fileatime(string $filename): int|false {}

#[Native]
function filectime(string $filename): int|false {}

#[Native]
function filemtime(string $filename): int|false {}

#[Native]
function filegroup(string $filename): int|false {}

#[Native]
function fileowner(string $filename): int|false {}

#[Native]
function fileinode(string $filename): int|false {}

#[Native]
function fileperms(string $filename): int|false {}

#[Native]
function filesize(string $filename): int|false {}

#[Native]
function filetype(string $filename): string|false {}

#[Native]
function linkinfo(string $path): int|false {}

#[Native]
function readlink(string $path): string|false {}

#[Native]
function disk_free_space(string $directory): float|false {}

#[Native(alias: 'disk_free_space')]
function diskfreespace(string $directory): float|false {}

#[Native]
function disk_total_space(string $directory): float|false {}
