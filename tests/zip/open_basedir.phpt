--TEST--
open_basedir confines archives, what is added and where it is extracted
--INI--
extension=zip
--FILE--
<?php
require __DIR__ . '/archive.inc';
set_error_handler(function ($level, $message) { echo preg_replace('/ File\(.*/', '', $message), "\n"; });
$zip = archive(['a' => 'a']);
ini_set('open_basedir', getcwd());
attempt(fn () => new ZipArchive()->open(__FILE__));
attempt(fn () => $zip->addFile(__FILE__));
attempt(fn () => $zip->extractTo(getcwd() . '-outside'));
attempt(fn () => $zip->extractTo('inside'));
--EXPECT--
ZipArchive::open(): open_basedir restriction in effect.
false
ZipArchive::addFile(): open_basedir restriction in effect.
false
ZipArchive::extractTo(): open_basedir restriction in effect.
false
true
