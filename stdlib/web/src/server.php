<?php

// Each of these exists only under the kinds of server that have it.
#[Native] function getallheaders(): array {}
#[Native(alias: 'getallheaders')] function apache_request_headers(): array {}
#[Native] function apache_response_headers(): array {}
#[Native] function fastcgi_finish_request(): bool {}
#[Native(alias: 'fastcgi_finish_request')] function frankenphp_finish_request(): bool {}
#[Native] function frankenphp_handle_request(callable $callback): bool {}

// As in PHP, these do nothing on the command line.
#[Native] function opcache_invalidate(string $filename, bool $force = false): bool {}
#[Native] function opcache_reset(): bool {}
