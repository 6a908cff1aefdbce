<?php

const INI_SCANNER_NORMAL = 0;
const INI_SCANNER_RAW = 1;
const INI_SCANNER_TYPED = 2;

#[Native]
function parse_ini_file(string $filename, bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL): array|false {}

#[Native]
function parse_ini_string(string $ini_string, bool $process_sections = false, int $scanner_mode = INI_SCANNER_NORMAL): array|false {}

function php_ini_loaded_file(): string|false
{
    return get_cfg_var('cfg_file_path');
}

function php_ini_scanned_files(): string|false
{
    return get_cfg_var('cfg_scanned_files');
}
