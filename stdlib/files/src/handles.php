<?php

const SEEK_SET = 0;
const SEEK_CUR = 1;
const SEEK_END = 2;
const LOCK_SH = 1;
const LOCK_EX = 2;
const LOCK_UN = 3;
const LOCK_NB = 4;

#[Native]
function fopen(string $filename, string $mode, bool $use_include_path = false, $context = null) {}

#[Native]
function tmpfile() {}

#[Native]
function fclose($stream): bool {}

#[Native]
function pclose($handle): int {}

#[Native, Frameless]
function feof($stream): bool {}

#[Native, Frameless]
function fgetc($stream): string|false {}

#[Native, Frameless]
function fgets($stream, ?int $length = null): string|false {}

#[Native, Frameless]
function fread($stream, int $length): string|false {}

#[Native, Frameless]
function fwrite($stream, string $data, ?int $length = null): int|false {}

#[Native(alias: 'fwrite'), Frameless]
function fputs($stream, string $data, ?int $length = null): int|false {}

#[Native]
function fpassthru($stream): int {}

#[Native]
function fflush($stream): bool {}

#[Native]
function fsync($stream): bool {}

#[Native]
function fdatasync($stream): bool {}

#[Native, Frameless]
function fseek($stream, int $offset, int $whence = SEEK_SET): int {}

#[Native, Frameless]
function ftell($stream): int|false {}

#[Native, Frameless]
function rewind($stream): bool {}

#[Native]
function ftruncate($stream, int $size): bool {}

#[Native]
function flock($stream, int $operation, &$would_block = null): bool {}

#[Native]
function fstat($stream): array|false {}

#[Native]
function fprintf($stream, string $format, mixed ...$values): int {}

#[Native]
function vfprintf($stream, string $format, array $values): int {}

#[Native]
function fscanf($stream, string $format, mixed &...$vars): array|int|false|null {}

// extension: Core
const STDIN = UNKNOWN;
const STDOUT = UNKNOWN;
const STDERR = UNKNOWN;
