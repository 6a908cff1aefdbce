--TEST--
Bad options and values
--FILE--
<?php
require __DIR__ . '/client.inc';
$handle = curl_init();
$closed = fopen('php://memory', 'w');
fclose($closed);
foreach ([
    [987654, 1], [-5, 1], [60, 100], [CURLOPT_URL, "a\0b"], [CURLOPT_HTTPHEADER, 'text'], [CURLOPT_SAFE_UPLOAD, false],
    [CURLOPT_FILE, 'text'], [CURLOPT_FILE, $closed], [CURLOPT_FILE, fopen(__FILE__, 'r')],
    [CURLOPT_WRITEFUNCTION, 'missing'], [CURLOPT_WRITEFUNCTION, 1], [CURLOPT_WRITEFUNCTION, null], [CURLOPT_TIMEOUT, -1],
] as [$option, $value]) {
    attempt(fn () => curl_setopt($handle, $option, $value));
}
attempt(fn () => curl_setopt_array($handle, ['name' => 1]));
attempt(fn () => curl_setopt_array($handle, [987654 => 1]));
attempt(fn () => curl_setopt_array($handle, [CURLOPT_READFUNCTION => 'missing']));
attempt(fn () => new CurlHandle());
attempt(fn () => serialize($handle));
attempt(fn () => $handle->extra = 1);
attempt(fn () => $handle == curl_init());
attempt(fn () => clone curl_multi_init());
attempt(fn () => new CURLFile("a\0"));
attempt(fn () => curl_multi_setopt(curl_multi_init(), 999, 1));
attempt(fn () => curl_multi_select(curl_multi_init(), -1));
attempt(fn () => curl_share_setopt(curl_share_init(), 999, 1));
foreach ([[], [CURL_LOCK_DATA_COOKIE], [99], ['text']] as $kinds) attempt(fn () => curl_share_init_persistent($kinds));
--EXPECT--
ValueError: curl_setopt(): Argument #2 ($option) is not a valid cURL option
ValueError: curl_setopt(): Argument #2 ($option) is not a valid cURL option
ValueError: curl_setopt(): Argument #2 ($option) is not a valid cURL option
ValueError: curl_setopt(): cURL option must not contain any null bytes
TypeError: curl_setopt(): The CURLOPT_HTTPHEADER option must have an array value
ValueError: curl_setopt(): Disabling safe uploads is no longer supported
TypeError: curl_setopt(): supplied argument is not a valid File-Handle resource
TypeError: curl_setopt(): supplied resource is not a valid File-Handle resource
ValueError: curl_setopt(): The provided file handle must be writable
TypeError: curl_setopt(): Argument #3 ($value) must be a valid callback for option CURLOPT_WRITEFUNCTION, function "missing" not found or invalid function name
TypeError: curl_setopt(): Argument #3 ($value) must be a valid callback for option CURLOPT_WRITEFUNCTION, no array or string given
true
false
ValueError: curl_setopt_array(): Argument #2 ($options) contains an invalid cURL option
ValueError: curl_setopt_array(): Argument #2 ($options) must contain only valid cURL options
TypeError: curl_setopt_array(): Argument #2 ($options) must be a valid callback for option CURLOPT_READFUNCTION, function "missing" not found or invalid function name
Error: Cannot directly construct CurlHandle, use curl_init() instead
Exception: Serialization of 'CurlHandle' is not allowed
Error: Cannot create dynamic property CurlHandle::$extra
false
Error: Trying to clone an uncloneable object of class CurlMultiHandle
ValueError: CURLFile::__construct(): Argument #1 ($filename) must not contain any null bytes
ValueError: curl_multi_setopt(): Argument #2 ($option) is not a valid cURL multi option
ValueError: curl_multi_select(): Argument #2 ($timeout) must be between 0 and 2147483.647000
ValueError: curl_share_setopt(): Argument #2 ($option) is not a valid cURL share option
ValueError: curl_share_init_persistent(): Argument #1 ($share_options) must not be empty
ValueError: curl_share_init_persistent(): Argument #1 ($share_options) must not contain CURL_LOCK_DATA_COOKIE because sharing cookies across PHP requests is unsafe
ValueError: curl_share_init_persistent(): Argument #1 ($share_options) must contain only CURL_LOCK_DATA_* constants
TypeError: curl_share_init_persistent(): Argument #1 ($share_options) must contain only int values, string given
