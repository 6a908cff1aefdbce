--TEST--
Native and emulated statements, and each kind of value
--EXTENSIONS--
pdo_pgsql
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$read = fn(array $row) => array_map(fn($value) => is_resource($value) ? 'stream ' . bin2hex(stream_get_contents($value)) : $value, $row);
foreach ([false, true] as $emulates) {
    $pdo = open_pdo_pgsql([PDO::ATTR_EMULATE_PREPARES => $emulates]);
    $pdo->exec('CREATE TEMPORARY TABLE t (id SERIAL, s VARCHAR(20) UNIQUE, x FLOAT, d NUMERIC(4,2), b BYTEA, f BOOL)');
    $insert = $pdo->prepare('INSERT INTO t (s, x, d, b, f) VALUES (:s, :x, :d, :b, :f)');
    show($insert->execute(['s' => "it's \\", ':x' => 1.5, 'd' => 2, 'b' => null, 'f' => 1]), $insert->rowCount(), $pdo->lastInsertId(), $pdo->lastInsertId('t_id_seq'));
    $insert->bindParam('s', $text);
    $insert->bindValue('b', fopen('data:,%00%ff', 'r'), PDO::PARAM_LOB);
    $insert->bindValue('f', false, PDO::PARAM_BOOL);
    $text = 'é';
    show($insert->execute(), array_map($read, $pdo->query('SELECT * FROM t')->fetchAll(PDO::FETCH_ASSOC)));
    attempt(fn() => $insert->execute());
    show($insert->errorInfo()[0], $insert->errorInfo()[1]);

    $select = $pdo->prepare(<<<'SQL'
        SELECT '?\', E'\' :no', $$ ? $$, $a$ $$ :no $a$, 1 AS ":no" /* ? */, :n::int + :n::int -- ?
        SQL);
    show($select->execute(['n' => 4]), $select->fetch(PDO::FETCH_NUM), $select->fetch(), $select->columnCount(), $select->rowCount());
    show($emulates || $pdo->query("SELECT '[\"a\"]'::jsonb ?? 'a'")->fetchColumn());
    attempt(fn() => $pdo->prepare('SELECT :a')->execute(['b' => 1]));
    attempt(fn() => $pdo->prepare('SELECT :a, ?')->execute([1, 2]));
    attempt(fn() => $pdo->query('SELECT * FROM missing'));

    $many = $pdo->query('SELECT n, n * 2 AS twice FROM generate_series(1, 200) n');
    show($many->fetchObject(), $many->fetchColumn(1), array_sum($many->fetchAll(PDO::FETCH_KEY_PAIR)), $many->closeCursor(), $many->fetch());
    $select = $pdo->query('SELECT id, s, b, 1.5::float4 FROM t WHERE id = 2');
    show(...array_map(fn($column) => array_diff_key($select->getColumnMeta($column), ['pgsql:table_oid' => 0]), range(0, 3)));
    $select->bindColumn('b', $bytes);
    show($select->fetch(PDO::FETCH_BOUND), bin2hex($bytes));
    var_dump(...$pdo->query("SELECT 'NaN'::float, '-Infinity'::float, 1e100::float, 0.1::float4, 9223372036854775807, 5::oid")->fetch(PDO::FETCH_NUM));
    $pdo->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
    show($pdo->query("SELECT id, x, f, 'a'::bytea AS b FROM t")->fetch(PDO::FETCH_ASSOC));
}
$scroll = $pdo->prepare('SELECT generate_series(1, 5)', [PDO::ATTR_CURSOR => PDO::CURSOR_SCROLL]);
$scroll->execute();
foreach ([[PDO::FETCH_ORI_LAST], [PDO::FETCH_ORI_PRIOR], [PDO::FETCH_ORI_ABS, 2], [PDO::FETCH_ORI_REL, 2], [PDO::FETCH_ORI_ABS, -2], [PDO::FETCH_ORI_REL, 9], [PDO::FETCH_ORI_PRIOR], [PDO::FETCH_ORI_FIRST], []] as $move) {
    show($scroll->fetch(PDO::FETCH_NUM, ...$move));
}
--EXPECT--
true 1 "1" "1"
true [{"id":1,"s":"it's \\","x":1.5,"d":"2.00","b":null,"f":true},{"id":2,"s":"é","x":1.5,"d":"2.00","b":"stream 00ff","f":false}]
PDOException 23505: SQLSTATE[23505]: Unique violation: 7 ERROR:  duplicate key value violates unique constraint "t_s_key"
DETAIL:  Key (s)=(é) already exists.
"23505" 7
true ["?\\","' :no"," ? "," $$ :no ",1,8] false 6 1
true
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: :b
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException 42P01: SQLSTATE[42P01]: Undefined table: 7 ERROR:  relation "missing" does not exist
LINE 1: SELECT * FROM missing
                      ^
{"n":1,"twice":2} 4 40194 true false
{"pgsql:oid":23,"table":"t","native_type":"int4","pdo_type":1,"name":"id","len":4,"precision":-1} {"pgsql:oid":1043,"table":"t","native_type":"varchar","pdo_type":2,"name":"s","len":-1,"precision":24} {"pgsql:oid":17,"table":"t","native_type":"bytea","pdo_type":3,"name":"b","len":-1,"precision":-1} {"pgsql:oid":700,"native_type":"float4","pdo_type":2,"name":"float4","len":4,"precision":-1}
true "00ff"
float(NAN)
float(-INF)
float(1.0E+100)
float(0.1)
int(9223372036854775807)
int(5)
{"id":"1","x":"1.5","f":"1","b":"a"}
true 1 "1" "1"
true [{"id":1,"s":"it's \\","x":1.5,"d":"2.00","b":null,"f":true},{"id":2,"s":"é","x":1.5,"d":"2.00","b":"stream 00ff","f":false}]
PDOException 23505: SQLSTATE[23505]: Unique violation: 7 ERROR:  duplicate key value violates unique constraint "t_s_key"
DETAIL:  Key (s)=(é) already exists.
"23505" 7
true ["?\\","' :no"," ? "," $$ :no ",1,8] false 6 1
true
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException 42P01: SQLSTATE[42P01]: Undefined table: 7 ERROR:  relation "missing" does not exist
LINE 1: SELECT * FROM missing
                      ^
{"n":1,"twice":2} 4 40194 true false
{"pgsql:oid":23,"table":"t","native_type":"int4","pdo_type":1,"name":"id","len":4,"precision":-1} {"pgsql:oid":1043,"table":"t","native_type":"varchar","pdo_type":2,"name":"s","len":-1,"precision":24} {"pgsql:oid":17,"table":"t","native_type":"bytea","pdo_type":3,"name":"b","len":-1,"precision":-1} {"pgsql:oid":700,"native_type":"float4","pdo_type":2,"name":"float4","len":4,"precision":-1}
true "00ff"
float(NAN)
float(-INF)
float(1.0E+100)
float(0.1)
int(9223372036854775807)
int(5)
{"id":"1","x":"1.5","f":"1","b":"a"}
["5"]
["4"]
["2"]
["4"]
["4"]
false
["5"]
["1"]
["2"]
