--TEST--
zip:// reads an entry
--EXTENSIONS--
zip
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'zip');
$zip = new ZipArchive();
$zip->open($path, ZipArchive::OVERWRITE);
$zip->addFromString('folder/a.txt', "one\ntwo\n");
$zip->close();
var_dump(file("zip://$path#folder/a.txt"), fstat(fopen("zip://$path#folder/a.txt", 'r'))['size'], @fopen("zip://$path#b", 'r'));
unlink($path);
--EXPECTF--
array(2) {
  [0]=>
  string(4) "one
"
  [1]=>
  string(4) "two
"
}
int(8)
bool(false)
