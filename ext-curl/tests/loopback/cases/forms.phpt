--TEST--
Multipart forms and files
--FILE--
<?php
require __DIR__ . '/client.inc';
$path = tempnam(sys_get_temp_dir(), 'form');
file_put_contents($path, 'from a file');
$handle = request('/body', [CURLOPT_POSTFIELDS => [
    'text' => 'plain',
    7 => 1.5,
    'list' => ['a', 'b'],
    'file' => new CURLFile($path, 'text/x-note', 'note.txt'),
    'wrapped' => curl_file_create("file://$path", null, 'wrapped.txt'),
    'string' => new CURLStringFile('from a string', 'string.bin'),
]]);
$copy = clone $handle;
unset($handle);
show($copy);
unlink($path);
var_dump(curl_exec(request('/body', [CURLOPT_POSTFIELDS => ['file' => new CURLFile($path)]])));
--EXPECT--
boundary
Content-Disposition: form-data; name="text"

plain
boundary
Content-Disposition: form-data; name="7"

1.5
boundary
Content-Disposition: form-data; name="list"

a
boundary
Content-Disposition: form-data; name="list"

b
boundary
Content-Disposition: form-data; name="file"; filename="note.txt"
Content-Type: text/x-note

from a file
boundary
Content-Disposition: form-data; name="wrapped"; filename="wrapped.txt"
Content-Type: application/octet-stream

from a file
boundary
Content-Disposition: form-data; name="string"; filename="string.bin"
Content-Type: application/octet-stream

from a string
boundary--
 [0]
bool(false)
