--TEST--
A persistent connection is reused, and remembers nothing
--EXTENSIONS--
mysqli
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$link = open_mysqli('p:127.0.0.1');
$id = $link->thread_id;
$link->query('CREATE TABLE t (n INT)');
$link->multi_query("SET @a = 1, sql_mode = 'ANSI'; CREATE TEMPORARY TABLE scratch (n INT); DO GET_LOCK(DATABASE(), 0); BEGIN; INSERT INTO t VALUES (1); USE mysql");
while ($link->next_result());
show(open_mysqli('p:127.0.0.1')->thread_id === $id);
$link->close();

$link = open_mysqli('p:127.0.0.1');
show($link->thread_id === $id, $link->query("SELECT @a, @@sql_mode = 'ANSI', IS_FREE_LOCK(DATABASE()), DATABASE(), COUNT(*) FROM t")->fetch_row());
attempt(fn() => $link->query('SELECT * FROM scratch'));
unset($link);
open_mysqli()->query("KILL $id");
usleep(200_000);
show(open_mysqli('p:127.0.0.1')->thread_id === $id);
--EXPECT--
false
true [null,"0","1","db","0"]
mysqli_sql_exception 1146: Table 'db.scratch' doesn't exist
false
