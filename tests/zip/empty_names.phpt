--TEST--
Names that start with a NUL are empty to libzip
--INI--
extension=zip
--FILE--
<?php
require __DIR__ . '/archive.inc';
$zip = archive(['a' => 'a']);
var_dump($zip->addEmptyDir("\0"), $zip->renameIndex(0, "\0"), $zip->getNameIndex(0), $zip->getNameIndex(1));
$zip->unchangeAll();
--EXPECT--
bool(true)
bool(true)
string(0) ""
string(1) "/"
