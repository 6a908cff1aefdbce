--TEST--
Emulated and native statements
--EXTENSIONS--
pdo_mysql
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
foreach ([true, false] as $emulates) {
    $pdo = open_pdo_mysql([PDO::ATTR_EMULATE_PREPARES => $emulates], ';charset=utf8mb4');
    $pdo->exec('CREATE OR REPLACE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, s VARCHAR(20) UNIQUE, x DOUBLE, d DECIMAL(4,2), b BLOB, f BOOL)');
    $insert = $pdo->prepare('INSERT INTO t (s, x, d, b, f) VALUES (:s, :x, :d, :b, :f)');
    show($insert->getAttribute(PDO::ATTR_EMULATE_PREPARES), $insert->execute(['s' => "it's \\", ':x' => 1.5, 'd' => 2, 'b' => null, 'f' => 1]), $insert->rowCount(), $pdo->lastInsertId());
    $insert->bindParam('s', $text);
    $insert->bindValue('b', fopen('data:,bytes', 'r'), PDO::PARAM_LOB);
    $insert->bindValue('f', false, PDO::PARAM_BOOL);
    $text = 'é';
    show($insert->execute(), $pdo->query('SELECT * FROM t')->fetchAll(PDO::FETCH_ASSOC));
    attempt(fn() => $insert->execute());
    show($insert->errorInfo(), $pdo->errorCode());

    $select = $pdo->prepare("SELECT '?', \"\\\" :no\", 1 /* ? */, ?, 3 - ? -- ?");
    $select->bindValue(1, 7, PDO::PARAM_INT);
    $select->bindValue(2, 2, PDO::PARAM_INT);
    show($select->execute(), $select->fetch(PDO::FETCH_NUM), $select->fetch(), $select->columnCount(), $select->rowCount());
    attempt(fn() => $pdo->prepare('SELECT ?, ?')->execute([1]));
    attempt(fn() => $pdo->prepare('SELECT :a')->execute(['b' => 1]));
    attempt(fn() => $pdo->prepare('SELECT :a, ?')->execute([1, 2]));
    attempt(fn() => $pdo->query('SELECT * FROM missing'));

    $many = $pdo->query('SELECT seq, seq * 2 AS twice FROM seq_1_to_200');
    show($many->fetchObject(), $many->fetchColumn(1), array_sum($many->fetchAll(PDO::FETCH_KEY_PAIR)));
    $select = $pdo->query('SELECT id, s, d FROM t');
    show($select->getColumnMeta(0), $select->getColumnMeta(2), $select->getColumnMeta(3));
    $pdo->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
    $pdo->setAttribute(PDO::ATTR_FETCH_TABLE_NAMES, true);
    show($pdo->query('SELECT id, x FROM t')->fetch(PDO::FETCH_ASSOC));
}
$select = open_pdo_mysql()->prepare('SELECT :a, :b, :a');
$select->execute(['a' => "'", 'b' => null]);
$select->debugDumpParams();
--EXPECT--
true true 1 "1"
true [{"id":1,"s":"it's \\","x":1.5,"d":"2.00","b":null,"f":1},{"id":2,"s":"é","x":1.5,"d":"2.00","b":"bytes","f":0}]
PDOException 23000: SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry 'é' for key 's'
["23000",1062,"Duplicate entry 'é' for key 's'"] "00000"
true ["?","\" :no",1,7,1] false 5 1
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException 42S02: SQLSTATE[42S02]: Base table or view not found: 1146 Table 'db.missing' doesn't exist
{"seq":1,"twice":2} 4 40194
{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0} {"native_type":"NEWDECIMAL","pdo_type":2,"flags":[],"table":"t","name":"d","len":6,"precision":2} false
{"t.id":"1","t.x":"1.5"}
false true 1 "1"
true [{"id":1,"s":"it's \\","x":1.5,"d":"2.00","b":null,"f":1},{"id":2,"s":"é","x":1.5,"d":"2.00","b":"bytes","f":0}]
PDOException 23000: SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry 'é' for key 's'
["23000",1062,"Duplicate entry 'é' for key 's'"] "00000"
true ["?","\" :no",1,7,1] false 5 1
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException 42S02: SQLSTATE[42S02]: Base table or view not found: 1146 Table 'db.missing' doesn't exist
{"seq":1,"twice":2} 4 40194
{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0} {"native_type":"NEWDECIMAL","pdo_type":2,"flags":[],"table":"t","name":"d","len":6,"precision":2} false
{"t.id":"1","t.x":"1.5"}
SQL: [17] SELECT :a, :b, :a
Sent SQL: [23] SELECT '\'', NULL, '\''
Params:  2
Key: Name: [2] :a
paramno=-1
name=[2] ":a"
is_param=1
param_type=2
Key: Name: [2] :b
paramno=-1
name=[2] ":b"
is_param=1
param_type=2
