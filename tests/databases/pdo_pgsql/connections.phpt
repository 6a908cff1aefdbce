--TEST--
Attributes, transactions, notices, notifications, COPY and large objects
--EXTENSIONS--
pdo_pgsql
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
try {
    new PDO(pgsql_dsn(), 'test', "wr'ong");
} catch (PDOException $error) {
    show($error->getCode(), $error->errorInfo[0], preg_replace('/port \d+/', 'port', $error->getMessage()));
}
attempt(fn() => new Pdo\Sqlite(pgsql_dsn(), 'test', 'secret'));
attempt(fn() => Pdo\Pgsql::connect('sqlite::memory:'));
$pdo = open_pdo_pgsql();
show($pdo::class, $pdo->getAttribute(PDO::ATTR_CONNECTION_STATUS), $pdo->getAttribute(PDO::ATTR_EMULATE_PREPARES), $pdo->getPid() === $pdo->query('SELECT pg_backend_pid()')->fetchColumn());
show(strstr($pdo->getAttribute(PDO::ATTR_SERVER_INFO), ';'), $pdo->quote("a'\\"), $pdo->quote("\0'", PDO::PARAM_LOB), $pdo->escapeIdentifier('a"b'));
show($pdo->exec('CREATE TABLE t (n INT, s TEXT); INSERT INTO t VALUES (1), (2)'), $pdo->beginTransaction(), $pdo->inTransaction(), $pdo->exec('DELETE FROM t'));
attempt(fn() => $pdo->exec('SELECT 1 / 0'));
attempt(fn() => $pdo->query('SELECT 1'));
show($pdo->rollBack(), $pdo->inTransaction(), $pdo->exec('DELETE FROM t'));

$pdo->setNoticeCallback(show(...));
$pdo->exec("DO $$ BEGIN RAISE NOTICE 'hello'; END $$");
$pdo->setNoticeCallback(null);

$pdo->exec('LISTEN ' . DATABASE);
show($pdo->getNotify());
open_pdo_pgsql()->exec('NOTIFY ' . DATABASE . ", 'news'; NOTIFY " . DATABASE);
show(array_diff_key($pdo->getNotify(PDO::FETCH_ASSOC, 10_000), ['pid' => 0]), array_keys($pdo->getNotify(PDO::FETCH_BOTH, 10_000)));
attempt(fn() => $pdo->getNotify(99));

show($pdo->copyFromArray('t', ["1\ta", "2\t\\N\n"]), $pdo->copyFromArray('t', new ArrayIterator(['b,3']), ',', fields: 's, n'), $pdo->copyToArray('t', '|', 'nothing'));
attempt(fn() => $pdo->copyFromArray('t', ['x']));
attempt(fn() => $pdo->copyFromFile('t', '/missing'));
show($pdo->copyToFile('t', $file = SERVERS . '/' . DATABASE), $pdo->copyFromFile('t', $file), $pdo->query('SELECT COUNT(*) FROM t')->fetchColumn());

$pdo->beginTransaction();
$stream = $pdo->lobOpen($id = $pdo->lobCreate(), 'w');
show(fwrite($stream, str_repeat("a\0", 6000)), fseek($stream, -2, SEEK_END), fread($stream, 5));
$select = $pdo->prepare('SELECT ?::oid');
$select->bindParam(1, $stream, PDO::PARAM_LOB);
$select->execute();
$select->bindColumn(1, $copy, PDO::PARAM_LOB);
show($select->fetch(PDO::FETCH_BOUND), strlen(stream_get_contents($copy)));
unset($select, $stream, $copy);
show($pdo->lobUnlink($id), $pdo->commit());
$pdo->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_WARNING);
show($pdo->copyToArray('missing'), $pdo->errorCode(), $pdo->pgsqlGetPid() === $pdo->getPid());
--EXPECT--
7 "08006" "SQLSTATE[08006] [7] connection to server at \"127.0.0.1\", port failed: FATAL:  password authentication failed for user \"test\""
PDOException 0: Pdo\Sqlite::__construct() cannot be used for connecting to the "pgsql" driver, either call Pdo\Pgsql::__construct() or PDO::__construct() instead
PDOException 0: Pdo\Pgsql::connect() cannot be used for connecting to the "sqlite" driver, either call Pdo\Sqlite::connect() or PDO::connect() instead
"Pdo\\Pgsql" "Connection OK; waiting to send." false true
"; Client Encoding: UTF8; Is Superuser: on; Session Authorization: test; Date Style: ISO, MDY" "'a''\\'" "'\\x0027'" "\"a\"\"b\""
2 true true 2
PDOException 22012: SQLSTATE[22012]: Division by zero: 7 ERROR:  division by zero
PDOException 25P02: SQLSTATE[25P02]: In failed sql transaction: 7 ERROR:  current transaction is aborted, commands ignored until end of transaction block
true false 2
"NOTICE:  hello\n"
false
{"message":"db","payload":"news"} [0,1,"message","pid"]
ValueError 0: Pdo\Pgsql::getNotify(): Argument #1 ($fetchMode) must be one of PDO::FETCH_BOTH, PDO::FETCH_ASSOC, or PDO::FETCH_NUM
true true ["1|a\n","2|nothing\n","3|b\n"]
PDOException 22P02: SQLSTATE[22P02]: Invalid text representation: 7 ERROR:  invalid input syntax for type integer: "x"
CONTEXT:  COPY t, line 1, column n: "x"
PDOException HY000: SQLSTATE[HY000]: General error: 7 Unable to open the file
true true 6
12000 0 "a\u0000"
true 12000
true true
diagnostic 2: Pdo\Pgsql::copyToArray(): SQLSTATE[42P01]: Undefined table: 7 ERROR:  relation "missing" does not exist
diagnostic 8192: Method PDO::pgsqlGetPid() is deprecated since 8.5, use Pdo\Pgsql::getPid() instead
false "42P01" true
