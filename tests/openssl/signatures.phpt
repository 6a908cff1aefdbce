--TEST--
Signatures, RSA's operations and envelopes
--INI--
extension=openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
[$private, $public] = ['file://' . __DIR__ . '/key.pem', 'file://' . __DIR__ . '/certificate.pem'];
foreach ([OPENSSL_ALGO_SHA256, 'sha512', 'sha256WithRSAEncryption'] as $digest) {
    attempt(fn () => [openssl_sign('text', $signature, $private, $digest), md5($signature), openssl_verify('text', $signature, $public, $digest), openssl_verify('other', $signature, $public, $digest)]);
}
attempt(fn () => [openssl_sign('text', $signature, $private, 'sha256', OPENSSL_PKCS1_PSS_PADDING), openssl_verify('text', $signature, $public, 'sha256', OPENSSL_PKCS1_PSS_PADDING), openssl_verify('text', $signature, $public, 'sha256')]);
foreach ([[['ed25519' => []], 0], [['ec' => ['curve_name' => 'prime256v1']], 'sha256']] as [$options, $digest]) {
    $pem = openssl_pkey_get_details($key = openssl_pkey_new($options))['key'];
    attempt(fn () => [openssl_sign('text', $signature, $key, $digest), openssl_verify('text', $signature, $pem, $digest), openssl_verify('other', $signature, $pem, $digest), openssl_verify('text', 'junk', $pem, $digest)]);
}
attempt(fn () => openssl_sign('text', $signature, $key, 'sha256', OPENSSL_PKCS1_PSS_PADDING));
attempt(fn () => openssl_sign('text', $signature, $private, 'sha256', 99));
attempt(fn () => openssl_sign('text', $signature, 'junk'));
attempt(fn () => openssl_sign('text', $signature, $private, 99));
attempt(fn () => openssl_verify('text', '', 'junk'));

foreach ([[OPENSSL_PKCS1_PADDING, null], [OPENSSL_PKCS1_OAEP_PADDING, null], [OPENSSL_PKCS1_OAEP_PADDING, 'sha256']] as $how) {
    attempt(fn () => [openssl_public_encrypt('text', $hidden, $public, ...$how), openssl_private_decrypt($hidden, $plain, $private, ...$how), $plain]);
}
attempt(fn () => [openssl_private_encrypt('text', $hidden, $private), md5($hidden), openssl_public_decrypt($hidden, $plain, $public), $plain]);
attempt(fn () => openssl_public_encrypt(str_repeat('x', 300), $hidden, $public));
foreach (['public_encrypt', 'public_decrypt', 'private_encrypt', 'private_decrypt'] as $name) attempt(fn () => "openssl_$name"('text', $output, 'junk'));

attempt(fn () => [openssl_seal('text', $sealed, $keys, [$public, $public], 'aes-128-cbc', $iv), openssl_open($sealed, $plain, $keys[1], $private, 'aes-128-cbc', $iv), $plain]);
attempt(fn () => openssl_seal('text', $sealed, $keys, [$public], 'aes-128-cbc'));
attempt(fn () => openssl_seal('text', $sealed, $keys, ['junk'], 'aes-128-ecb'));
attempt(fn () => openssl_open('text', $plain, 'key', 'junk', 'aes-128-ecb'));
attempt(fn () => openssl_open('text', $plain, 'key', $private, 'aes-128-cbc', 'short'));
--EXPECT--
[true,"4e251741e349d00a4532058cb0fbba1b",1,0]
[true,"b534177a69527523c205d264d220db62",1,0]
[true,"4e251741e349d00a4532058cb0fbba1b",1,0]
[true,1,0]
[true,1,0,0]
[true,1,0,-1]
openssl_sign(): Padding parameter is only supported for RSA keys
false
openssl_sign(): Unknown padding type
false
openssl_sign(): Supplied key param cannot be coerced into a private key
false
openssl_sign(): Unknown digest algorithm
false
openssl_verify(): Supplied key param cannot be coerced into a public key
false
[true,true,"text"]
[true,true,"text"]
[true,true,"text"]
[true,"4424ead9087a9c39f57a81923b1a6757",true,"text"]
false
openssl_public_encrypt(): key parameter is not a valid public key
false
openssl_public_decrypt(): key parameter is not a valid public key
false
openssl_private_encrypt(): key param is not a valid private key
false
openssl_private_decrypt(): key parameter is not a valid private key
false
[16,true,"text"]
ValueError: openssl_seal(): Argument #6 ($iv) cannot be null for the chosen cipher algorithm
openssl_seal(): Not a public key (1th member of pubkeys)
false
openssl_open(): Unable to coerce parameter 4 into a private key
false
openssl_open(): IV length is invalid
false
