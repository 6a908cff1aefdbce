--TEST--
Attributes, transactions, several results and unbuffered rows
--EXTENSIONS--
pdo_mysql
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
attempt(fn() => new PDO('mysql:host=127.0.0.1;port=' . MYSQL_PORT, 'test', 'wrong'));
attempt(fn() => new PDO('mysql:unix_socket=' . SERVERS . '/missing.sock'));
attempt(fn() => open_pdo_mysql(more: ';charset=missing'));
$pdo = new PDO('mysql:user=test; password=secret;unix_socket=' . SERVERS . '/mariadb.sock');
show($pdo->getAttribute(PDO::ATTR_CONNECTION_STATUS), $pdo->getAttribute(PDO::ATTR_DRIVER_NAME), in_array('mysql', PDO::getAvailableDrivers()));
attempt(fn() => $pdo->getAttribute(PDO::ATTR_TIMEOUT));
show($pdo->quote("a'b\0"), $pdo->quote('a', PDO::PARAM_STR | PDO::PARAM_STR_NATL));

$pdo = open_pdo_mysql([@PDO::MYSQL_ATTR_INIT_COMMAND => 'SET @a = 1', @PDO::MYSQL_ATTR_FOUND_ROWS => true, @PDO::MYSQL_ATTR_SSL_CA => SERVERS . '/certificate.pem']);
show($pdo->query('SELECT @a')->fetchColumn(), $pdo->query("SHOW STATUS LIKE 'Ssl_cipher'")->fetchColumn(1) !== '');
show($pdo->exec('CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2)'), $pdo->exec('UPDATE t SET n = n'));
attempt(fn() => $pdo->exec('DO 1; DO missing'));
show($pdo->beginTransaction(), $pdo->inTransaction(), $pdo->exec('DELETE FROM t'), $pdo->rollBack(), $pdo->inTransaction());
attempt(fn() => $pdo->commit());

$several = $pdo->query('SELECT n FROM t; UPDATE t SET n = 5; SELECT 1 AS a, 2 AS b');
attempt(fn() => $pdo->query('SELECT 1'));
do {
    show($several->columnCount(), $several->rowCount(), $several->fetchAll(PDO::FETCH_ASSOC));
} while ($several->nextRowset());
show($several->execute(), $several->closeCursor(), $pdo->query('SELECT 1')->fetchColumn());

$pdo->setAttribute(@PDO::MYSQL_ATTR_USE_BUFFERED_QUERY, false);
$rows = $pdo->query('SELECT seq FROM seq_1_to_100');
show($rows->fetchColumn(), $rows->rowCount());
attempt(fn() => $pdo->query('SELECT 1'));
show(count($rows->fetchAll()), $pdo->query('SELECT 1')->fetchColumn());
$pdo->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_WARNING);
show($pdo->exec('DO missing'), $pdo->errorInfo());
attempt(fn() => open_pdo_mysql([@PDO::MYSQL_ATTR_MULTI_STATEMENTS => false])->exec('DO 1; DO 2'));
--EXPECT--
PDOException 1045: SQLSTATE[HY000] [1045] Access denied for user 'test'@'127.0.0.1' (using password: YES)
PDOException 2002: SQLSTATE[HY000] [2002] No such file or directory
PDOException 2019: SQLSTATE[HY000] [2019] Unknown character set
"Localhost via UNIX socket" "mysql" true
PDOException IM001: SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
"'a\\'b\\0'" "N'a'"
1 true
0 2
PDOException 42S22: SQLSTATE[42S22]: Column not found: 1054 Unknown column 'missing' in 'DO'
true true 2 true false
PDOException 0: There is no active transaction
PDOException HY000: SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
1 2 [{"n":1},{"n":2}]
0 2 []
2 1 [{"a":1,"b":2}]
true true 1
1 0
PDOException HY000: SQLSTATE[HY000]: General error: 2014 Cannot execute queries while other unbuffered queries are active.  Consider using PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.
99 1
diagnostic 2: PDO::exec(): SQLSTATE[42S22]: Column not found: 1054 Unknown column 'missing' in 'DO'
false ["42S22",1054,"Unknown column 'missing' in 'DO'"]
PDOException 42000: SQLSTATE[42000]: Syntax error or access violation: 1064 You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near 'DO 2' at line 1
