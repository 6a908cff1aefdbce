--TEST--
Digests, derived keys and random bytes
--INI--
extension=openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
foreach (['md5', 'SHA256', 'sha3-224', 'nothing'] as $name) attempt(fn () => openssl_digest('abc', $name));
attempt(fn () => bin2hex(openssl_digest('', 'sha1', true)));
attempt(fn () => bin2hex(openssl_pbkdf2('password', 'salt', 24, 2, 'sha256')));
attempt(fn () => openssl_pbkdf2('password', 'salt', 0, 2));
attempt(fn () => openssl_pbkdf2('password', 'salt', 8, 0));
attempt(fn () => [in_array('sha512', openssl_get_md_methods()), in_array('RSA-SHA512', openssl_get_md_methods()), in_array('RSA-SHA512', openssl_get_md_methods(true))]);
attempt(fn () => [strlen($bytes = openssl_random_pseudo_bytes(32, $strong)), $strong, $bytes === openssl_random_pseudo_bytes(32)]);
attempt(fn () => openssl_random_pseudo_bytes(0));
attempt(fn () => array_keys(openssl_get_cert_locations()));
--EXPECT--
"900150983cd24fb0d6963f7d28e17f72"
"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
"e642824c3f8cf24ad09234ee7d3c766fc9a3a5168d0c94ad73b46fdf"
openssl_digest(): Unknown digest algorithm
false
"da39a3ee5e6b4b0d3255bfef95601890afd80709"
"ae4d0c95af6b46d32d0adff928f06dd02a303f8ef3c251df"
ValueError: openssl_pbkdf2(): Argument #3 ($key_length) must be greater than 0
false
[true,false,true]
[32,true,false]
ValueError: openssl_random_pseudo_bytes(): Argument #1 ($length) must be greater than 0
["default_cert_file","default_cert_file_env","default_cert_dir","default_cert_dir_env","default_private_dir","default_default_cert_area","ini_cafile","ini_capath"]
