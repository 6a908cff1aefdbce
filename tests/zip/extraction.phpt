--TEST--
Entries are extracted inside the folder, whatever their names
--INI--
extension=zip
--FILE--
<?php
require __DIR__ . '/archive.inc';
$zip = archive(['a/b/c.txt' => 'deep', '../up.txt' => 'up', '/rooted.txt' => 'rooted', 'a/../../../far.txt' => 'far', 'hollow/' => '']);
$zip->setMtimeIndex(0, 1_000_000_000);
attempt(fn () => [reopen($zip)->extractTo('out/all'), glob('out/*'), glob('out/all/*'), file_get_contents('out/all/a/b/c.txt'), filemtime('out/all/a/b/c.txt')]);
attempt(fn () => [$zip->extractTo('one', '../up.txt'), $zip->extractTo('one', ['/rooted.txt']), glob('one/*')]);
attempt(fn () => [$zip->extractTo('one', 'missing'), $zip->extractTo('one', []), $zip->extractTo('')]);
--EXPECT--
[true,["out/all"],["out/all/a","out/all/far.txt","out/all/hollow","out/all/rooted.txt","out/all/up.txt"],"deep",1000000000]
[true,true,["one/rooted.txt","one/up.txt"]]
[false,false,false]
