<?php

#[Native]
function highlight_string(string $string, bool $return = false): string|true {}

#[Native]
function highlight_file(string $filename, bool $return = false): string|bool {}

#[Native(alias: 'highlight_file')]
function show_source(string $filename, bool $return = false): string|bool {}

#[Native]
function php_strip_whitespace(string $filename): string {}
