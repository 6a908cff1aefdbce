<?php
// extension: date

const DATE_ATOM = 'Y-m-d\TH:i:sP';
const DATE_COOKIE = 'l, d-M-Y H:i:s T';
const DATE_ISO8601 = 'Y-m-d\TH:i:sO';
const DATE_ISO8601_EXPANDED = 'X-m-d\TH:i:sP';
const DATE_RFC822 = 'D, d M y H:i:s O';
const DATE_RFC850 = 'l, d-M-y H:i:s T';
const DATE_RFC1036 = 'D, d M y H:i:s O';
const DATE_RFC1123 = 'D, d M Y H:i:s O';
#[\Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]
const DATE_RFC7231 = 'D, d M Y H:i:s \G\M\T';
const DATE_RFC2822 = 'D, d M Y H:i:s O';
const DATE_RFC3339 = 'Y-m-d\TH:i:sP';
const DATE_RFC3339_EXTENDED = 'Y-m-d\TH:i:s.vP';
const DATE_RSS = 'D, d M Y H:i:s O';
const DATE_W3C = 'Y-m-d\TH:i:sP';

#[Native, Frameless]
function time(): int {}

#[Native, Frameless]
function date(string $format, ?int $timestamp = null): string {}

#[Native, Frameless]
function gmdate(string $format, ?int $timestamp = null): string {}

#[Native]
function idate(string $format, ?int $timestamp = null): int|false {}

#[Native, Frameless]
function mktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null): int|false {}

#[Native]
function gmmktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null): int|false {}

#[Native, Pure]
function checkdate(int $month, int $day, int $year): bool {}

#[Native]
function strtotime(string $datetime, ?int $baseTimestamp = null): int|false {}

#[Native]
function getdate(?int $timestamp = null): array {}

#[Native]
function localtime(?int $timestamp = null, bool $associative = false): array {}

#[Native]
function date_parse(string $datetime): array {}

#[Native]
function date_parse_from_format(string $format, string $datetime): array {}

#[Native]
function date_default_timezone_get(): string {}

#[Native]
function date_default_timezone_set(string $timezoneId): bool {}
