<?php
// extension: iconv

const ICONV_MIME_DECODE_STRICT = 1;
const ICONV_MIME_DECODE_CONTINUE_ON_ERROR = 2;

#[Native]
function iconv_mime_decode(string $string, int $mode = 0, ?string $encoding = null): string|false {}

#[Native]
function iconv_mime_decode_headers(string $headers, int $mode = 0, ?string $encoding = null): array|false {}
