--TEST--
Adding, changing and describing entries
--INI--
extension=zip
--FILE--
<?php
require __DIR__ . '/archive.inc';
$zip = archive(['a.txt' => 'first', 'b/c.txt' => 'second', 'empty' => '']);
file_put_contents('one.log', '0123456789');
file_put_contents('two.log', 'two');
attempt(fn () => [$zip->addEmptyDir('d'), $zip->addEmptyDir('d/'), $zip->getStatusString(), $zip->addFile('one.log', 'part', 2, 3), $zip->lastId]);
attempt(fn () => [$zip->renameName('a.txt', 'A.txt'), $zip->deleteName('empty'), $zip->replaceFile('two.log', 1), $zip->addFromString('part', '', 0)]);
attempt(fn () => $zip->addGlob('*.log', 0, ['add_path' => 'logs/', 'comp_method' => ZipArchive::CM_STORE]));
attempt(fn () => $zip->addPattern('/^t.*g$/', '.', ['remove_all_path' => true]));
attempt(fn () => [$zip->setArchiveComment('whole'), $zip->setCommentName('part', 'piece'), $zip->setMtimeName('part', 1_000_000_000), $zip->setExternalAttributesName('part', ZipArchive::OPSYS_UNIX, 0100755 << 16)]);
attempt(fn () => contents(reopen($zip)));
attempt(fn () => [$zip->comment, $zip->getCommentName('part'), $zip->statName('part'), $zip->getExternalAttributesName('part', $system, $bits), $system, decoct($bits >> 16)]);
attempt(fn () => [$zip->locateName('a.txt'), $zip->locateName('C.TXT', ZipArchive::FL_NOCASE | ZipArchive::FL_NODIR), $zip->getFromName('logs/one.log', 4), stream_get_contents($zip->getStream('part'))]);
attempt(fn () => [$zip->deleteIndex(0), $zip->getNameIndex(0), $zip->unchangeAll(), $zip->getNameIndex(0), basename($zip->filename), $zip->numFiles]);

$zip->addFromString('late', 'written when the object goes');
unset($zip);
$zip = new ZipArchive();
$zip->open('test.zip', ZipArchive::RDONLY);
attempt(fn () => [$zip->getFromName('late'), $zip->deleteIndex(0), $zip->status, $zip->close()]);
var_dump($zip);
--EXPECT--
[true,false,"File already exists",true,4]
[true,true,true,false]
["one.log","two.log"]
["./two.log"]
[true,true,true,true]
{"A.txt":"first","b/c.txt":"two","d/":"","part":"234","logs/one.log":"0123456789","logs/two.log":"two","two.log":"two"}
["whole","piece",{"name":"part","index":3,"crc":225540457,"size":3,"mtime":1000000000,"comp_size":3,"comp_method":0,"encryption_method":0},true,3,"100755"]
[false,1,"0123","234"]
[true,false,true,"A.txt","test.zip",7]
["written when the object goes",false,25,true]
object(ZipArchive)#3 (6) {
  ["lastId"]=>
  int(-1)
  ["status"]=>
  int(0)
  ["statusSys"]=>
  int(0)
  ["numFiles"]=>
  int(0)
  ["filename"]=>
  string(0) ""
  ["comment"]=>
  string(0) ""
}
