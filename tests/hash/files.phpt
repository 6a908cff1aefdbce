--TEST--
Hashing files and streams
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'hash');
file_put_contents($path, str_repeat('0123456789', 20000));
var_dump(md5_file($path), sha1_file($path), hash_file('xxh32', $path, options: ['seed' => 3]), hash_hmac_file('md5', $path, ''));
$context = hash_init('sha1');
$stream = fopen($path, 'r');
var_dump(hash_update_stream($context, $stream, 70000), hash_update_stream($context, $stream), hash_update_file($context, $path));
var_dump(hash_final($context));
unlink($path);
--EXPECT--
string(32) "bcc4bfca43786497d970f7d3e2fdd455"
string(40) "419d0b2d548e586507293045e21a524a4b3ec225"
string(8) "fa91de8a"
string(32) "84a513b4aec1cfdd0255b186403e0b5d"
int(70000)
int(130000)
bool(true)
string(40) "813b504e561f1f0894a4843170c4073d399a5d35"
