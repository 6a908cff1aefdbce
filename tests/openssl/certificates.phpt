--TEST--
Reading and checking certificates
--INI--
extension=openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
$certificate = openssl_x509_read($pem = file_get_contents(__DIR__ . '/certificate.pem'));
foreach (openssl_x509_parse($certificate) as $name => $value) {
    // Newer versions of OpenSSL know more purposes.
    attempt(fn () => [$name => $name === 'purposes' ? array_slice($value, 0, 9, true) : $value]);
}
attempt(fn () => openssl_x509_parse($pem, false)['subject']);
attempt(fn () => [openssl_x509_export($certificate, $output), $output === $pem, openssl_x509_export($pem, $output, false), strtok($output, "\n")]);
attempt(fn () => openssl_x509_fingerprint($certificate, 'sha256'));
$other = openssl_pkey_new(['private_key_bits' => 1024]);
attempt(fn () => [openssl_x509_check_private_key($pem, 'file://' . __DIR__ . '/key.pem'), openssl_x509_check_private_key($pem, $other)]);
attempt(fn () => [openssl_x509_verify($pem, $certificate), openssl_x509_verify($pem, openssl_pkey_get_details($other)['key']), openssl_x509_verify('junk', $pem)]);
foreach (['read', 'parse', 'fingerprint'] as $name) attempt(fn () => "openssl_x509_$name"('junk'));
attempt(fn () => clone $certificate);
--EXPECT--
{"name":"/C=NL/O=Howdah tests/OU=One/OU=Two/CN=example.test"}
{"subject":{"C":"NL","O":"Howdah tests","OU":["One","Two"],"CN":"example.test"}}
{"hash":"d602aa3e"}
{"issuer":{"C":"NL","O":"Howdah tests","OU":["One","Two"],"CN":"example.test"}}
{"version":2}
{"serialNumber":"0x6AA9B5F78049CC1ABA36DFC085C94A598C7E3930"}
{"serialNumberHex":"6AA9B5F78049CC1ABA36DFC085C94A598C7E3930"}
{"validFrom":"270102145056Z"}
{"validTo":"361230145056Z"}
{"validFrom_time_t":1798901456}
{"validTo_time_t":2114261456}
{"signatureTypeSN":"RSA-SHA256"}
{"signatureTypeLN":"sha256WithRSAEncryption"}
{"signatureTypeNID":668}
{"purposes":{"1":[true,true,"sslclient"],"2":[true,true,"sslserver"],"3":[true,true,"nssslserver"],"4":[true,true,"smimesign"],"5":[true,true,"smimeencrypt"],"6":[true,true,"crlsign"],"7":[true,true,"any"],"8":[true,true,"ocsphelper"],"9":[false,true,"timestampsign"]}}
{"extensions":{"subjectKeyIdentifier":"7C:AC:3B:BE:ED:5E:01:92:E5:A3:04:23:97:17:DA:99:40:9D:21:4B","authorityKeyIdentifier":"7C:AC:3B:BE:ED:5E:01:92:E5:A3:04:23:97:17:DA:99:40:9D:21:4B","basicConstraints":"CA:TRUE","subjectAltName":"DNS:example.test, IP Address:127.0.0.1","1.2.3.4":"AB"}}
{"countryName":"NL","organizationName":"Howdah tests","organizationalUnitName":["One","Two"],"commonName":"example.test"}
[true,true,true,"Certificate:"]
"8039a8317b7ba02e59a209b164f79cc3a9898ee17619b66bbd309c38c700c456"
[true,false]
[1,0,-1]
openssl_x509_read(): X.509 Certificate cannot be retrieved
false
false
openssl_x509_fingerprint(): X.509 Certificate cannot be retrieved
false
Error: Trying to clone an uncloneable object of class OpenSSLCertificate
