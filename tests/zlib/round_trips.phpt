--TEST--
Compressing strings, pieces and files
--FILE--
<?php
$text = str_repeat("a line of text\n", 50);
var_dump(bin2hex(gzcompress($text)), zlib_decode(gzencode($text)) === $text, @gzinflate('junk'), @gzinflate(gzdeflate($text), 10));
[$deflate, $inflate] = [deflate_init(ZLIB_ENCODING_DEFLATE, ['dictionary' => 'line']), inflate_init(ZLIB_ENCODING_DEFLATE, ['dictionary' => 'line'])];
var_dump(inflate_add($inflate, deflate_add($deflate, 'one line')), inflate_add($inflate, deflate_add($deflate, '!', ZLIB_FINISH)), inflate_get_status($inflate));
file_put_contents('compress.zlib://' . $path = tempnam(sys_get_temp_dir(), 'gz'), $text);
$file = gzopen($path, 'r');
var_dump(gzgets($file), gzseek($file, 2), gzread($file, 4), count(gzfile($path)), gzdecode(file_get_contents($path)) === $text);
unlink($path);
--EXPECT--
string(60) "789c4b54c8c9cc4b55c84f532849ad28e14a1ce58e72872f17009ab5fc8b"
bool(true)
bool(false)
bool(false)
string(8) "one line"
string(1) "!"
int(1)
string(15) "a line of text
"
int(0)
string(4) "line"
int(50)
bool(true)
