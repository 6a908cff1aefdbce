--TEST--
Peers and their names are verified by default
--FILE--
<?php
require __DIR__ . '/client.inc';
show(request('/hello', [], HTTPS));
show(request('/hello', [CURLOPT_SSL_VERIFYPEER => false], HTTPS));
show(request('/hello', [CURLOPT_CAINFO_BLOB => file_get_contents(CERTIFICATE)], HTTPS));
show($handle = request('/hello', [CURLOPT_CAINFO => CERTIFICATE, CURLOPT_CERTINFO => true], HTTPS));
echo curl_getinfo($handle, CURLINFO_CERTINFO)[0]['Subject'], "\n";

$other_name = [CURLOPT_CAINFO => CERTIFICATE, CURLOPT_CONNECT_TO => ['::' . substr(HTTPS, strlen('https://'))]];
show(request('/hello', $other_name, 'https://other.invalid'));
show(request('/hello', $other_name + [CURLOPT_SSL_VERIFYHOST => 0], 'https://other.invalid'));
--EXPECT--
false [60]
hello [0]
hello [0]
hello [0]
CN = loopback
false [60]
hello [0]
