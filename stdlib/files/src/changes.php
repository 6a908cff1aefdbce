<?php

#[Native]
function unlink(string $filename, $context = null): bool {}

#[Native]
function rename(string $from, string $to, $context = null): bool {}

#[Native]
function mkdir(string $directory, int $permissions = 0777, bool $recursive = false, $context = null): bool {}

#[Native]
function rmdir(string $directory, $context = null): bool {}

#[Native]
function link(string $target, string $link): bool {}

#[Native]
function symlink(string $target, string $link): bool {}

#[Native]
function touch(string $filename, ?int $mtime = null, ?int $atime = null): bool {}

#[Native]
function chmod(string $filename, int $permissions): bool {}

#[Native]
function chown(string $filename, string|int $user): bool {}

#[Native]
function lchown(string $filename, string|int $user): bool {}

#[Native]
function chgrp(string $filename, string|int $group): bool {}

#[Native]
function lchgrp(string $filename, string|int $group): bool {}

#[Native]
function umask(?int $mask = null): int {}

#[Native]
function tempnam(string $directory, string $prefix): string|false {}

#[Native, Frameless]
function sys_get_temp_dir(): string {}
