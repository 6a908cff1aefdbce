<?php
// extension: date

#[\Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]
#[Native]
function strftime(string $format, ?int $timestamp = null): string|false {}

#[\Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]
#[Native]
function gmstrftime(string $format, ?int $timestamp = null): string|false {}
