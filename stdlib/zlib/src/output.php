<?php
// extension: zlib

#[Native]
function ob_gzhandler(string $data, int $flags): string|false {}

#[Native]
function zlib_get_coding_type(): string|false {}
