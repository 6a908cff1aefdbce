--TEST--
A collation never runs on the threads of SQLite's sorter
--FILE--
<?php
$db = new SQLite3(':memory:');
$db->exec('PRAGMA threads = 2; PRAGMA cache_size = 10');
var_dump($db->querySingle('PRAGMA threads'));
$db->createCollation('bytes', fn($left, $right) => strcmp($left, $right));
var_dump($db->querySingle('PRAGMA threads'));
$db->exec('PRAGMA main.THREADS = 2');
var_dump($db->querySingle('PRAGMA threads'));
echo trim($db->querySingle("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 8000)
    SELECT printf('%1000d', i * 7919 % 8000) AS a FROM n ORDER BY a COLLATE bytes DESC")), "\n";
--EXPECT--
int(2)
int(0)
int(0)
7999
