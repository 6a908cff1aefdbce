--TEST--
SQLite3 runs every statement of an unused query, and streams a value
--FILE--
<?php
$db = new SQLite3(':memory:');
$db->query("CREATE TABLE t (b); INSERT INTO t VALUES ('hello'); INSERT INTO t VALUES ('other')");
$blob = $db->openBlob('t', 'b', 1, 'main', SQLITE3_OPEN_READWRITE);
var_dump(fwrite($blob, 'J'), stream_get_contents($blob), fwrite($blob, '!'), fseek($blob, -2, SEEK_END), fread($blob, 9), fclose($blob));
var_dump($db->querySingle('SELECT group_concat(b) FROM t'), fwrite($db->openBlob('t', 'b', 2), 'x'), $db->openBlob('t', 'b', 3));
--EXPECTF--

Warning: fwrite(): It is not possible to increase the size of a BLOB in %s on line %d
int(1)
string(4) "ello"
bool(false)
int(0)
string(2) "lo"
bool(true)

Warning: fwrite(): Can't write to blob stream: is open as read only in %s on line %d

Warning: SQLite3::openBlob(): Unable to open blob: no such rowid: 3 in %s on line %d
string(11) "Jello,other"
bool(false)
bool(false)
