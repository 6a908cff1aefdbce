<?php
// extension: zlib

#[Native]
function deflate_init(int $encoding, object|array $options = []): DeflateContext|false {}

#[Native]
function inflate_init(int $encoding, object|array $options = []): InflateContext|false {}

#[Native]
function deflate_add(DeflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH): string|false {}

#[Native]
function inflate_add(InflateContext $context, string $data, int $flush_mode = ZLIB_SYNC_FLUSH): string|false {}

#[Native]
function inflate_get_status(InflateContext $context): int {}

#[Native]
function inflate_get_read_len(InflateContext $context): int {}

#[Native(instance: 'Progress'), NotSerializable, MadeBy('deflate_init()')]
final class DeflateContext {}

#[Native(instance: 'Progress'), NotSerializable, MadeBy('inflate_init()')]
final class InflateContext {}
