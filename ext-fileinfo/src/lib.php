<?php
// extension: fileinfo

const FILEINFO_NONE = 0;
const FILEINFO_SYMLINK = 2;
const FILEINFO_DEVICES = 8;
const FILEINFO_MIME_TYPE = 16;
const FILEINFO_CONTINUE = 32;
const FILEINFO_PRESERVE_ATIME = 128;
const FILEINFO_RAW = 256;
const FILEINFO_MIME_ENCODING = 1024;
const FILEINFO_MIME = 1040;
const FILEINFO_APPLE = 2048;
const FILEINFO_EXTENSION = 16777216;

#[Native(instance: 'Detector'), NotSerializable]
class finfo
{
    #[Native] public function __construct(int $flags = FILEINFO_NONE, ?string $magic_database = null) {}
    #[Native, TentativeReturnType]
    public function file(string $filename, int $flags = FILEINFO_NONE, $context = null): string|false {}
    #[Native, TentativeReturnType]
    public function buffer(string $string, int $flags = FILEINFO_NONE, $context = null): string|false {}
    #[Native, TentativeReturnType] public function set_flags(int $flags): true {}
}

#[Native] function finfo_open(int $flags = FILEINFO_NONE, ?string $magic_database = null): finfo|false {}
#[Native(alias: 'finfo::set_flags')] function finfo_set_flags(finfo $finfo, int $flags): true {}
#[Native(alias: 'finfo::file')]
function finfo_file(finfo $finfo, string $filename, int $flags = FILEINFO_NONE, $context = null): string|false {}
#[Native(alias: 'finfo::buffer')]
function finfo_buffer(finfo $finfo, string $string, int $flags = FILEINFO_NONE, $context = null): string|false {}
#[Native] function mime_content_type($filename): string|false {}

#[\Deprecated(since: '8.5', message: 'as finfo objects are freed automatically')]
function finfo_close(finfo $finfo): true
{
    return true;
}
