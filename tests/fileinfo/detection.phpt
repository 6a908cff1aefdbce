--TEST--
finfo tells a file's type from its content
--EXTENSIONS--
fileinfo
--FILE--
<?php
require __DIR__ . '/../openssl/report.inc';
$png = base64_decode('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==');
file_put_contents($path = tempnam(sys_get_temp_dir(), 'finfo'), $png);
$info = new finfo(FILEINFO_MIME_TYPE);
attempt(fn () => array_map($info->buffer(...), [$png, '', "plain words\n", '<?php echo 1;', '{"a": 1}', "%PDF-1.4\n"]));
attempt(fn () => [$info->file($path), $info->file("file://$path", FILEINFO_EXTENSION), finfo_file($info, __DIR__), $info->file('data:,hello%20there')]);
attempt(fn () => [finfo_buffer(finfo_open(), $png), $info->set_flags(FILEINFO_MIME), $info->buffer("déjà vu\n")]);
fseek($stream = fopen($path, 'r'), 5);
attempt(fn () => [mime_content_type($path), mime_content_type($stream), ftell($stream)]);
unlink($path);
--EXPECT--
["image/png","application/x-empty","text/plain","text/x-php","application/json","application/pdf"]
["image/png","png","directory","text/plain"]
["PNG image data, 1 x 1, 8-bit/color RGBA, non-interlaced",true,"text/plain; charset=utf-8"]
["image/png","image/png",5]
