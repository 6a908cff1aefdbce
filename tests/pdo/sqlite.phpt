--TEST--
PDO fetches in each style, calls back, and notices a changed schema
--FILE--
<?php
$db = PDO::connect('sqlite::memory:');
$db->exec('CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT UNIQUE, score REAL)');
$insert = $db->prepare('INSERT INTO t (name, score) VALUES (?, ?)');
foreach ([['a', 1.5], ['b', null]] as $row) $insert->execute($row);
foreach ([PDO::FETCH_ASSOC, PDO::FETCH_BOTH, PDO::FETCH_OBJ, PDO::FETCH_COLUMN, PDO::FETCH_NUM | PDO::FETCH_GROUP] as $mode) {
    echo json_encode($db->query('SELECT * FROM t')->fetchAll($mode)), "\n";
}
try { $insert->execute(['a', 2]); } catch (PDOException $e) { echo $e->getMessage(), json_encode($e->errorInfo), "\n"; }
$db->createFunction('twice', fn ($x) => $x * 2);
$db->createFunction('fail', fn () => throw new Exception('from a callback'));
foreach ($db->query('SELECT twice(id) FROM t', PDO::FETCH_NUM) as [$id]) echo $id, "\n";
try { $db->query('SELECT fail()'); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
$db->beginTransaction();
$db->exec('CREATE TABLE u (x)');
$db->prepare('SELECT * FROM u');
$db->rollBack();
try { $db->prepare('SELECT * FROM u'); } catch (PDOException $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
[{"id":1,"name":"a","score":1.5},{"id":2,"name":"b","score":null}]
[{"id":1,"0":1,"name":"a","1":"a","score":1.5,"2":1.5},{"id":2,"0":2,"name":"b","1":"b","score":null,"2":null}]
[{"id":1,"name":"a","score":1.5},{"id":2,"name":"b","score":null}]
[1,2]
{"1":[["a",1.5]],"2":[["b",null]]}
SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.name["23000",19,"UNIQUE constraint failed: t.name"]
2
4
from a callback
SQLSTATE[HY000]: General error: 1 no such table: u
