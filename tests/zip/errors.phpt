--TEST--
Missing archives, entries and names
--INI--
extension=zip
--FILE--
<?php
require __DIR__ . '/archive.inc';
$zip = new ZipArchive();
file_put_contents('junk.zip', 'no archive');
touch('blank.zip');
foreach (['count', 'close', 'unchangeAll'] as $method) attempt(fn () => $zip->$method());
foreach (['missing.zip', 'junk.zip', '', "a\0b", 'blank.zip'] as $path) attempt(fn () => $zip->open($path));
$zip = archive(['a' => 'a']);
foreach ([
    'deleteName' => [], 'statName' => [], 'locateName' => [], 'getFromName' => [], 'getCommentName' => [], 'unchangeName' => [], 'getStream' => [],
    'addFile' => [], 'addGlob' => [], 'renameName' => ['b'], 'setCommentName' => [''], 'setMtimeName' => [0], 'setCompressionName' => [0],
] as $method => $rest) {
    foreach (['', 'missing'] as $name) attempt(fn () => [$method => $zip->$method($name, ...$rest)]);
}
foreach (['deleteIndex', 'statIndex', 'getNameIndex', 'getFromIndex', 'getCommentIndex', 'getStreamIndex'] as $method) {
    attempt(fn () => [$zip->$method(-1), $zip->$method(9)]);
}
attempt(fn () => $zip->setArchiveComment(str_repeat('x', 70000)));
attempt(fn () => $zip->addGlob('*', 0, ['add_path' => 1]));
attempt(fn () => $zip->addGlob('*', 0, ['remove_path' => '']));
attempt(fn () => clone $zip);
--EXPECT--
ValueError: Invalid or uninitialized Zip object
ValueError: Invalid or uninitialized Zip object
ValueError: Invalid or uninitialized Zip object
9
19
ValueError: ZipArchive::open(): Argument #1 ($filename) must not be empty
ValueError: ZipArchive::open(): Argument #1 ($filename) must not contain any null bytes
ZipArchive::open(): Using empty file as ZipArchive is deprecated
true
{"deleteName":false}
{"deleteName":false}
ValueError: ZipArchive::statName(): Argument #1 ($name) must not be empty
{"statName":false}
{"locateName":false}
{"locateName":false}
ValueError: ZipArchive::getFromName(): Argument #1 ($name) must not be empty
{"getFromName":false}
ValueError: ZipArchive::getCommentName(): Argument #1 ($name) must not be empty
{"getCommentName":false}
{"unchangeName":false}
{"unchangeName":false}
ValueError: ZipArchive::getStream(): Argument #1 ($name) must not be empty
{"getStream":false}
ValueError: ZipArchive::addFile(): Argument #1 ($filepath) must not be empty
ZipArchive::addFile(): No such file or directory
{"addFile":false}
ValueError: ZipArchive::addGlob(): Argument #1 ($pattern) must not be empty
{"addGlob":[]}
ValueError: ZipArchive::renameName(): Argument #1 ($name) must not be empty
{"renameName":false}
ValueError: ZipArchive::setCommentName(): Argument #1 ($name) must not be empty
{"setCommentName":false}
ValueError: ZipArchive::setMtimeName(): Argument #1 ($name) must not be empty
{"setMtimeName":false}
ValueError: ZipArchive::setCompressionName(): Argument #1 ($name) must not be empty
{"setCompressionName":false}
[false,false]
[false,false]
[false,false]
[false,false]
[false,false]
[false,false]
ValueError: ZipArchive::setArchiveComment(): Argument #1 ($comment) must be less than 65535 bytes
TypeError: Option "add_path" must be of type string, int given
ValueError: Option "remove_path" must not be empty
Error: Trying to clone an uncloneable object of class ZipArchive
