<?php

const SCANDIR_SORT_ASCENDING = 0;
const SCANDIR_SORT_DESCENDING = 1;
const SCANDIR_SORT_NONE = 2;
const GLOB_BRACE = 128;
const GLOB_ERR = 4;
const GLOB_MARK = 8;
const GLOB_NOCHECK = 16;
const GLOB_NOESCAPE = 4096;
const GLOB_NOSORT = 32;
const GLOB_ONLYDIR = 1073741824;
const GLOB_AVAILABLE_FLAGS = 1073746108;

#[Native]
function opendir(string $directory, $context = null) {}

#[Native]
function readdir($dir_handle = null): string|false {}

#[Native]
function rewinddir($dir_handle = null): void {}

#[Native]
function closedir($dir_handle = null): void {}

#[Native]
function scandir(string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, $context = null): array|false {}

#[Native]
function glob(string $pattern, int $flags = 0): array|false {}

#[Native]
function getcwd(): string|false {}

#[Native]
function chdir(string $directory): bool {}

#[Native]
function chroot(string $directory): bool {}

#[Native]
function dir(string $directory, $context = null): Directory|false {}

#[NotSerializable, MadeBy('dir()')]
final class Directory
{
    public readonly string $path;
    public readonly mixed $handle;

    #[Native] public function close(): void {}
    #[Native] public function rewind(): void {}
    #[Native] public function read(): string|false {}
}
