--TEST--
open_basedir confines the files that libcurl opens
--FILE--
<?php
require __DIR__ . '/client.inc';
set_error_handler(function ($level, $message) { echo preg_replace('/ File\(.*/', '', $message), "\n"; });
ini_set('open_basedir', __DIR__);
show(request(CERTIFICATE, [], 'file://'));
foreach ([[CURLOPT_PROTOCOLS, CURLPROTO_ALL], [CURLOPT_PROTOCOLS_STR, 'http,FILE'], [CURLOPT_COOKIEFILE, CERTIFICATE]] as [$option, $value]) {
    attempt(fn () => curl_setopt(curl_init(), $option, $value));
}
attempt(fn () => curl_setopt(curl_init(), CURLOPT_POSTFIELDS, ['file' => new CURLFile(CERTIFICATE)]));
show(request('/hello'));
--EXPECT--
false [1]
curl_setopt(): CURLPROTO_FILE cannot be activated when an open_basedir is set
false
curl_setopt(): The FILE protocol cannot be activated when an open_basedir is set
false
curl_setopt(): open_basedir restriction in effect.
false
curl_setopt(): open_basedir restriction in effect.
false
hello [0]
