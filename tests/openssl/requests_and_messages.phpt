--TEST--
A certificate is requested, signed and used for messages
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
$folder = sys_get_temp_dir() . '/requests' . getmypid();
mkdir($folder);
chdir($folder);
file_put_contents('cnf', "[req]\ndefault_bits=2048\ndistinguished_name=dn\nx509_extensions=ca\n[dn]\ncountryName_default=NL\n[ca]\nbasicConstraints=CA:true\n[leaf]\nsubjectAltName=email:a@example.test\n");
$options = ['config' => 'cnf', 'digest_alg' => 'sha256'];
$request = openssl_csr_new(['CN' => 'Root', 'OU' => ['a', 'b'], 'bad' => 'x'], $rootKey, $options);
$root = openssl_csr_sign($request, null, $rootKey, 1, $options, serial_hex: 'abcdef');
openssl_csr_export(openssl_csr_new(['commonName' => 'Leaf'], $key, $options), $text);
$leaf = openssl_csr_sign($text, $root, $rootKey, 1, ['x509_extensions' => 'leaf'] + $options, 7);
openssl_x509_export_to_file($root, 'root');
attempt(fn() => [openssl_csr_get_subject($request), openssl_x509_parse($root)['serialNumberHex']]);
attempt(fn() => [openssl_x509_parse($leaf)['issuer'], openssl_x509_parse($leaf)['extensions']['subjectAltName']]);
attempt(fn() => openssl_pkey_get_details(openssl_csr_get_public_key($text))['key'] === openssl_pkey_get_details($key)['key']);
attempt(fn() => openssl_csr_sign($text, $root, $key, 1, $options));
attempt(fn() => [openssl_x509_checkpurpose($leaf, X509_PURPOSE_SMIME_SIGN, ['root']), openssl_x509_checkpurpose($leaf, X509_PURPOSE_SMIME_SIGN)]);

file_put_contents('plain', 'A message');
attempt(fn() => [openssl_pkcs7_sign('plain', 'signed', $leaf, $key, ['To' => 'b']), preg_match('~^To: b\n.*x-pkcs7-signature~s', file_get_contents('signed'))]);
attempt(fn() => [openssl_pkcs7_verify('signed', 0), openssl_pkcs7_verify('plain', 0), openssl_pkcs7_verify('signed', 0, 'signers', ['root'], null, 'content', 'message')]);
attempt(fn() => [file_get_contents('content'), openssl_pkcs7_read(file_get_contents('message'), $enclosed), $enclosed === [file_get_contents('signers')]]);
file_put_contents('signed', str_replace('A message', 'A forgery', file_get_contents('signed')));
attempt(fn() => openssl_pkcs7_verify('signed', PKCS7_NOVERIFY | PKCS7_NOCHAIN));
attempt(fn() => [openssl_pkcs7_encrypt('plain', 'secret', [$leaf], null), openssl_pkcs7_decrypt('secret', 'opened', $leaf, $key), file_get_contents('opened')]);
$detached = OPENSSL_CMS_DETACHED | OPENSSL_CMS_BINARY;
attempt(fn() => openssl_cms_sign('plain', 'signature', $leaf, $key, null, $detached, OPENSSL_ENCODING_DER));
attempt(fn() => openssl_cms_verify('plain', $detached, null, ['root'], sigfile: 'signature', encoding: OPENSSL_ENCODING_DER));
attempt(fn() => [openssl_cms_encrypt('plain', 'secret', $leaf, null, 0, OPENSSL_ENCODING_PEM, 'aes-256-gcm'), openssl_cms_decrypt('secret', 'opened', $leaf, $key, OPENSSL_ENCODING_PEM)]);

$signed = substr(openssl_spki_new($key, 'challenge', OPENSSL_ALGO_SHA256), strlen('SPKAC='));
attempt(fn() => [openssl_spki_verify($signed), openssl_spki_export_challenge($signed), openssl_spki_export($signed) === openssl_pkey_get_details($key)['key'], openssl_spki_verify('x')]);
array_map(unlink(...), glob('*'));
rmdir($folder);
--EXPECTF--
openssl_csr_new(): dn: bad is not a recognized name
[{"CN":"Root","OU":["a","b"],"C":"NL"},"ABCDEF"]
[{"CN":"Root","OU":["a","b"],"C":"NL"},"email:a@example.test"]
true
openssl_csr_sign(): Private key does not correspond to signing cert
false
[true,false]
[true,1]
[false,-1,true]
["A message",true,true]
false
[true,true,"A message"]
true
true
[true,true]
openssl_spki_verify(): Unable to decode supplied SPKAC
[true,"challenge",true,false]
