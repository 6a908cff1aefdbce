<?php
// extension: zlib

#[Native]
function gzopen(string $filename, string $mode, bool $use_include_path = false) {}

#[Native]
function gzfile(string $filename, bool $use_include_path = false): array|false {}

#[Native]
function readgzfile(string $filename, bool $use_include_path = false): int|false {}

#[Native]
function gzwrite($stream, string $data, ?int $length = null): int|false {}

#[Native(alias: 'gzwrite')]
function gzputs($stream, string $data, ?int $length = null): int|false {}

#[Native]
function gzrewind($stream): bool {}

#[Native]
function gzclose($stream): bool {}

#[Native]
function gzeof($stream): bool {}

#[Native]
function gzgetc($stream): string|false {}

#[Native]
function gzpassthru($stream): int {}

#[Native]
function gzseek($stream, int $offset, int $whence = SEEK_SET): int {}

#[Native]
function gztell($stream): int|false {}

#[Native]
function gzread($stream, int $length): string|false {}

#[Native]
function gzgets($stream, ?int $length = null): string|false {}
