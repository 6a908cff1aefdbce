<?php

#[Native, Pure]
function base64_encode(string $string): string {}

#[Native, Pure]
function base64_decode(string $string, bool $strict = false): string|false {}

#[Native, Pure]
function bin2hex(string $string): string {}

#[Native, Pure]
function hex2bin(string $string): string|false {}

#[Native, Pure]
function quoted_printable_encode(string $string): string {}

#[Native, Pure]
function quoted_printable_decode(string $string): string {}

#[Native, Pure]
function convert_uuencode(string $string): string {}

#[Native]
function convert_uudecode(string $string): string|false {}

#[\Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]
#[Native]
function utf8_encode(string $string): string {}

#[\Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]
#[Native]
function utf8_decode(string $string): string {}
