--TEST--
A phar runs, and its files are read, listed and included
--FILE--
<?php
$files = ['bin/main.php' => '<?php require_once __DIR__ . "/../lib.php"; require_once "lib.php"; echo basename(Phar::running()), "\n";', 'lib.php' => "library\n"];
$field = fn($text) => pack('V', strlen($text)) . $text;
[$manifest, $contents] = [pack('VnV', count($files), 0x1100, 0x11000) . $field('') . $field(''), ''];
foreach ($files as $name => $text) {
    $contents .= $stored = gzdeflate($text);
    $manifest .= $field($name) . pack('V5', strlen($text), 0, strlen($stored), crc32($text), 0x1000 | 0644) . $field('');
}
$bytes = "<?php Phar::mapPhar('app'); require 'phar://app/bin/main.php'; __HALT_COMPILER(); ?>\r\n" . $field($manifest) . $contents;
mkdir($folder = sys_get_temp_dir() . '/archive' . getmypid());
file_put_contents($path = "$folder/app.phar", $bytes . sha1($bytes, true) . pack('V', 2) . 'GBMB');
file_put_contents("$folder/bad.phar", $bytes . sha1('other', true) . pack('V', 2) . 'GBMB');
require $path;
echo json_encode([scandir("phar://$path"), is_dir("phar://$path/bin"), filesize("phar://$path/lib.php"), @file_get_contents("phar://$folder/bad.phar/lib.php")]);
array_map(unlink(...), glob("$folder/*"));
rmdir($folder);
--EXPECT--
library
app.phar
[["bin","lib.php"],true,8,false]