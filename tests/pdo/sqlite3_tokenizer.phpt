--TEST--
SQL cannot give SQLite the address of a tokenizer
--FILE--
<?php
$db = new SQLite3(':memory:');
var_dump($db->prepare("SELECT fts3_tokenizer('mine', ?)"));
$db->exec("CREATE VIRTUAL TABLE t USING fts3(a, tokenize=porter); INSERT INTO t VALUES ('running')");
var_dump($db->querySingle("SELECT a FROM t WHERE a MATCH 'run'"));
--EXPECTF--
Warning: SQLite3::prepare(): Unable to prepare statement: wrong number of arguments to function fts3_tokenizer() in %s on line %d
bool(false)
string(7) "running"
