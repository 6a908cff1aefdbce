<?php
// extension: Core

const E_ERROR = 1;
const E_WARNING = 2;
const E_PARSE = 4;
const E_NOTICE = 8;
const E_CORE_ERROR = 16;
const E_CORE_WARNING = 32;
const E_COMPILE_ERROR = 64;
const E_COMPILE_WARNING = 128;
const E_USER_ERROR = 256;
const E_USER_WARNING = 512;
const E_USER_NOTICE = 1024;
#[\Deprecated(since: '8.4', message: 'the error level was removed')]
const E_STRICT = 2048;
const E_RECOVERABLE_ERROR = 4096;
const E_DEPRECATED = 8192;
const E_USER_DEPRECATED = 16384;
const E_ALL = 30719;
const DEBUG_BACKTRACE_PROVIDE_OBJECT = 1;
const DEBUG_BACKTRACE_IGNORE_ARGS = 2;

#[Native, Frameless] function error_reporting(?int $error_level = null): int {}
#[Native] function trigger_error(string $message, int $error_level = E_USER_NOTICE): true {}
#[Native(alias: 'trigger_error')] function user_error(string $message, int $error_level = E_USER_NOTICE): true {}
#[Native] function set_error_handler(?callable $callback, int $error_levels = E_ALL) {}
#[Native, Frameless] function restore_error_handler(): true {}
#[Native] function get_error_handler(): ?callable {}
#[Native] function set_exception_handler(?callable $callback) {}
#[Native] function restore_exception_handler(): true {}
#[Native] function get_exception_handler(): ?callable {}
#[Native] function debug_backtrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT, int $limit = 0): array {}
#[Native] function debug_print_backtrace(int $options = 0, int $limit = 0): void {}

// extension: standard
#[Native, Frameless] function error_get_last(): ?array {}
#[Native] function error_clear_last(): void {}
#[Native] function error_log(string $message, int $message_type = 0, ?string $destination = null, ?string $additional_headers = null): bool {}
