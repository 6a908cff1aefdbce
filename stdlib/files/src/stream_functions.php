<?php

#[Native]
function stream_get_contents($stream, ?int $length = null, int $offset = -1): string|false {}

#[Native]
function stream_get_line($stream, int $length, string $ending = ''): string|false {}

#[Native]
function stream_copy_to_stream($from, $to, ?int $length = null, int $offset = 0): int|false {}

#[Native]
function stream_get_meta_data($stream): array {}

#[Native(alias: 'stream_get_meta_data')]
function socket_get_status($stream): array {}

#[Native]
function stream_isatty($stream): bool {}

#[Native]
function stream_is_local($stream): bool {}

#[Native]
function stream_supports_lock($stream): bool {}

#[Native]
function stream_set_blocking($stream, bool $enable): bool {}

#[Native(alias: 'stream_set_blocking')]
function socket_set_blocking($stream, bool $enable): bool {}

#[Native]
function stream_set_chunk_size($stream, int $size): int {}

#[Native]
function stream_set_read_buffer($stream, int $size): int {}

#[Native]
function stream_set_write_buffer($stream, int $size): int {}

#[Native(alias: 'stream_set_write_buffer')]
function set_file_buffer($stream, int $size): int {}

#[Native]
function stream_set_timeout($stream, int $seconds, int $microseconds = 0): bool {}

#[\Deprecated(since: '8.5', message: 'use stream_set_timeout() instead')]
#[Native(alias: 'stream_set_timeout')]
function socket_set_timeout($stream, int $seconds, int $microseconds = 0): bool {}

#[Native]
function stream_select(?array &$read, ?array &$write, ?array &$except, ?int $seconds, ?int $microseconds = null): int|false {}
