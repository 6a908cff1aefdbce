--TEST--
Encryption, progress and cancelling
--INI--
extension=zip
--FILE--
<?php
require __DIR__ . '/archive.inc';
$zip = archive(['secret' => str_repeat('hush', 20)]);
$zip->setEncryptionName('secret', ZipArchive::EM_AES_256, 'password');
$zip->registerProgressCallback(0.5, function ($fraction) use (&$seen) { $seen[] = $fraction; });
attempt(fn () => [reopen($zip)->getFromName('secret'), $zip->getStatusString(), $zip->setPassword('password'), $zip->getFromName('secret', 8)]);
attempt(fn () => [$seen[0], end($seen)]);
$zip->addFromString('more', 'never written');
$zip->registerCancelCallback(fn () => 1);
attempt(fn () => [$zip->close(), $zip->status, $zip->open('test.zip'), count($zip)]);
attempt(fn () => [ZipArchive::isCompressionMethodSupported(ZipArchive::CM_DEFLATE), ZipArchive::isEncryptionMethodSupported(1234)]);
--EXPECT--
[false,"No password provided",true,"hushhush"]
[0,1]
ZipArchive::close(): Operation cancelled
[false,32,true,1]
[true,false]
