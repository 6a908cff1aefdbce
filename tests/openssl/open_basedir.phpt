--TEST--
open_basedir confines the keys and certificates that are read and written
--INI--
extension=openssl
--FILE--
<?php
set_error_handler(function ($level, $message) { echo preg_replace('/ File\(.*/', '', $message), "\n"; });
$key = openssl_pkey_get_private('file://' . __DIR__ . '/key.pem');
ini_set('open_basedir', __FILE__);
var_dump(openssl_pkey_get_private('file://' . __DIR__ . '/key.pem'));
var_dump(openssl_x509_parse('file://' . __DIR__ . '/certificate.pem'));
var_dump(openssl_pkey_export_to_file($key, __DIR__ . '/refused.pem'));
--EXPECT--
openssl_pkey_get_private(): open_basedir restriction in effect.
bool(false)
openssl_x509_parse(): open_basedir restriction in effect.
bool(false)
openssl_pkey_export_to_file(): open_basedir restriction in effect.
bool(false)
