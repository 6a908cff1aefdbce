--TEST--
finfo refuses what it cannot read
--EXTENSIONS--
fileinfo
--FILE--
<?php
require __DIR__ . '/../openssl/report.inc';
$info = finfo_open();
attempt(fn () => $info->file('/no/such/file'));
attempt(fn () => finfo_file($info, ''));
attempt(fn () => $info->file("a\0b"));
attempt(fn () => mime_content_type(1));
attempt(fn () => finfo_close($info));
attempt(fn () => clone $info);
attempt(fn () => new class extends finfo { function __construct() {} }->buffer('a'));
attempt(function () {
    set_error_handler(fn () => true);
    return finfo_open(FILEINFO_NONE, '/no/such/database');
});
ini_set('open_basedir', __DIR__);
attempt(fn () => $info->file('/etc/hostname'));
--EXPECT--
finfo::file(/no/such/file): Failed to open stream: No such file or directory
false
ValueError: finfo_file(): Argument #2 ($filename) must not be empty
ValueError: finfo::file(): Argument #1 ($filename) must not contain any null bytes
TypeError: mime_content_type(): Argument #1 ($filename) must be of type resource|string, int given
Function finfo_close() is deprecated since 8.5, as finfo objects are freed automatically
true
Error: Trying to clone an uncloneable object of class finfo
Error: Invalid finfo object
false
false
