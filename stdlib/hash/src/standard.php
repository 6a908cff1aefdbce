<?php

#[Native, Pure]
function crc32(string $string): int {}

#[Native, Pure]
function md5(string $string, bool $binary = false): string {}

#[Native, Pure]
function sha1(string $string, bool $binary = false): string {}

#[Native]
function md5_file(string $filename, bool $binary = false): string|false {}

#[Native]
function sha1_file(string $filename, bool $binary = false): string|false {}
