<?php

#[Native]
function ip2long(string $ip): int|false {}

#[Native]
function long2ip(int $ip): string {}

#[Native]
function inet_pton(string $ip): string|false {}

#[Native]
function inet_ntop(string $ip): string|false {}

#[Native]
function gethostbyname(string $hostname): string {}

#[Native]
function gethostbynamel(string $hostname): array|false {}

#[Native]
function getservbyname(string $service, string $protocol): int|false {}

#[Native]
function getservbyport(int $port, string $protocol): string|false {}

#[Native]
function getprotobyname(string $protocol): int|false {}

#[Native]
function getprotobynumber(int $protocol): string|false {}
