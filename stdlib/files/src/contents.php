<?php

const FILE_USE_INCLUDE_PATH = 1;
const FILE_IGNORE_NEW_LINES = 2;
const FILE_SKIP_EMPTY_LINES = 4;
const FILE_APPEND = 8;
const FILE_NO_DEFAULT_CONTEXT = 16;
#[\Deprecated(since: '8.1', message: 'as the constant has no effect')]
const FILE_TEXT = 0;
#[\Deprecated(since: '8.1', message: 'as the constant has no effect')]
const FILE_BINARY = 0;

#[Native]
function file_get_contents(string $filename, bool $use_include_path = false, $context = null, int $offset = 0, ?int $length = null): string|false {}

#[Native]
function file_put_contents(string $filename, mixed $data, int $flags = 0, $context = null): int|false {}

#[Native]
function file(string $filename, int $flags = 0, $context = null): array|false {}

#[Native]
function readfile(string $filename, bool $use_include_path = false, $context = null): int|false {}

#[Native]
function copy(string $from, string $to, $context = null): bool {}
