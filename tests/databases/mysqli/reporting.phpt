--TEST--
Errors in each reporting mode, and objects that are not ready
--EXTENSIONS--
mysqli
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$link = open_mysqli();
$link->query('CREATE TABLE t SELECT 1 AS n UNION SELECT 2');
foreach ([MYSQLI_REPORT_ERROR | MYSQLI_REPORT_STRICT, MYSQLI_REPORT_ERROR, MYSQLI_REPORT_OFF, MYSQLI_REPORT_ALL] as $mode) {
    mysqli_report($mode);
    attempt(fn() => $link->query('SELECT * FROM missing'));
    show($link->errno, $link->sqlstate, mysqli_error($link), $link->affected_rows, count($link->error_list), (new mysqli_driver())->report_mode);
    attempt(fn() => mysqli_prepare($link, 'SELECT missing'));
    attempt(fn() => $link->query('SELECT * FROM t')->num_rows);
    attempt(fn() => mysqli_connect('127.0.0.1', 'test', 'wrong', '', MYSQL_PORT));
    show(mysqli_connect_errno(), mysqli_connect_error());
}
try {
    $link->select_db('missing');
} catch (mysqli_sql_exception $error) {
    show($error->getSqlState());
}
attempt(fn() => new mysqli('localhost', socket: SERVERS . '/missing.sock'));
attempt(fn() => $link->set_charset('missing'));
attempt(fn() => $link->query('DO 1', 5));
$idle = new mysqli();
attempt(fn() => $idle->query('DO 1'));
attempt(fn() => $idle->affected_rows);
show($idle->errno, $idle->error);
$other = open_mysqli();
$link->query("KILL $other->thread_id");
usleep(200_000);
attempt(fn() => $other->query('DO 1'));
attempt(fn() => $other->query('DO 1'));
$statement = $link->prepare('DO 1');
$link->close();
attempt(fn() => $link->query('DO 1'));
attempt(fn() => $link->error);
attempt(fn() => $statement->execute());
attempt(fn() => clone $link);
--EXPECT--
mysqli_sql_exception 1146: Table 'db.missing' doesn't exist
1146 "42S02" "Table 'db.missing' doesn't exist" -1 1 3
mysqli_sql_exception 1054: Unknown column 'missing' in 'SELECT'
2
mysqli_sql_exception 1045: Access denied for user 'test'@'127.0.0.1' (using password: YES)
1045 "Access denied for user 'test'@'127.0.0.1' (using password: YES)"
diagnostic 2: mysqli::query(): (42S02/1146): Table 'db.missing' doesn't exist
false
1146 "42S02" "Table 'db.missing' doesn't exist" -1 1 1
diagnostic 2: mysqli_prepare(): (42S22/1054): Unknown column 'missing' in 'SELECT'
false
2
diagnostic 2: mysqli_connect(): (HY000/1045): Access denied for user 'test'@'127.0.0.1' (using password: YES)
false
1045 "Access denied for user 'test'@'127.0.0.1' (using password: YES)"
false
1146 "42S02" "Table 'db.missing' doesn't exist" -1 1 0
false
2
diagnostic 2: mysqli_connect(): (HY000/1045): Access denied for user 'test'@'127.0.0.1' (using password: YES)
false
1045 "Access denied for user 'test'@'127.0.0.1' (using password: YES)"
mysqli_sql_exception 1146: Table 'db.missing' doesn't exist
1146 "42S02" "Table 'db.missing' doesn't exist" -1 1 255
mysqli_sql_exception 1054: Unknown column 'missing' in 'SELECT'
mysqli_sql_exception 0: No index used in query/prepared statement SELECT * FROM t
mysqli_sql_exception 1045: Access denied for user 'test'@'127.0.0.1' (using password: YES)
1045 "Access denied for user 'test'@'127.0.0.1' (using password: YES)"
"42000"
mysqli_sql_exception 2002: No such file or directory
mysqli_sql_exception 2019: Invalid character set was provided
ValueError 0: mysqli::query(): Argument #2 ($result_mode) must be either MYSQLI_USE_RESULT or MYSQLI_STORE_RESULT with MYSQLI_ASYNC as an optional bitmask flag
Error 0: mysqli object is not fully initialized
Error 0: Property access is not allowed yet
0 ""
mysqli_sql_exception 2006: MySQL server has gone away
mysqli_sql_exception 2006: MySQL server has gone away
Error 0: mysqli object is already closed
Error 0: mysqli object is already closed
mysqli_sql_exception 2006: MySQL server has gone away
Error 0: Trying to clone an uncloneable object of class mysqli
