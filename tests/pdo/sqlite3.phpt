--TEST--
SQLite3 binds, aggregates, and closes its statements with the database
--FILE--
<?php
$db = new SQLite3(':memory:');
$db->exec('CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)');
$db->createAggregate('product', fn ($total, $row, $n) => ($total ?? 1) * $n, fn ($total) => $total);
$select = $db->prepare('SELECT product(n) AS p FROM t WHERE n > :least');
$select->bindValue('least', 1);
echo json_encode($select->execute()->fetchArray()), "\n";
$db->close();
try { $select->execute(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
{"0":6,"p":6}
The SQLite3 object has not been correctly initialised or is already closed
