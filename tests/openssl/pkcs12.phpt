--TEST--
Bundling a certificate with its key
--INI--
extension=openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
[$cert, $pkey] = [file_get_contents(__DIR__ . '/certificate.pem'), file_get_contents(__DIR__ . '/key.pem')];
attempt(fn () => [openssl_pkcs12_export($cert, $bundle, $pkey, 'secret'), openssl_pkcs12_read($bundle, $parts, 'secret'), $parts === compact('cert', 'pkey'), openssl_pkcs12_read($bundle, $parts, 'wrong')]);
$path = tempnam(sys_get_temp_dir(), 'p12');
attempt(fn () => [openssl_pkcs12_export_to_file($cert, $path, $pkey, '', ['friendly_name' => 'ours', 'extracerts' => $cert]), openssl_pkcs12_read(file_get_contents($path), $parts, ''), $parts['extracerts'] === [$cert]]);
unlink($path);
attempt(fn () => openssl_pkcs12_export($cert, $bundle, 'junk', ''));
attempt(fn () => openssl_pkcs12_export($cert, $bundle, openssl_pkey_new(['ed25519' => []]), ''));
attempt(fn () => openssl_pkcs12_read('junk', $parts, ''));
--EXPECT--
[true,true,true,false]
[true,true,true]
openssl_pkcs12_export(): Cannot get private key from parameter 3
false
openssl_pkcs12_export(): Private key does not correspond to cert
false
false
