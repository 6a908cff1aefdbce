--TEST--
Prepared statements
--EXTENSIONS--
mysqli
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$link = open_mysqli();
$link->query('CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, n BIGINT UNSIGNED, x DOUBLE, s TEXT, b LONGBLOB)');
$insert = $link->prepare('INSERT INTO t (n, x, s, b) VALUES (?, ?, ?, ?)');
attempt(fn() => $insert->bind_param('ii', $n));
attempt(fn() => $insert->bind_param('i', $n));
attempt(fn() => mysqli_stmt_bind_param($insert, 'idsx', $n, $x, $s, $b));
attempt(fn() => $insert->execute());
show($insert->errno, $insert->param_count, $insert->field_count);
$insert->bind_param('idsb', $n, $x, $s, $b);
[$n, $x, $s, $b] = ['7', '1.5', 12, null];
show($insert->send_long_data(3, 'one '), $insert->send_long_data(3, 'two'), $insert->execute(), $insert->insert_id, $insert->affected_rows, $n, $x, $s);
[$n, $x, $s] = ['18446744073709551615', null, "it's"];
show($insert->execute(), $insert->execute([1, 2, null, 'four']), $insert->get_result(), $insert->store_result());
attempt(fn() => $insert->execute([1]));
attempt(fn() => $insert->execute(['a' => 1]));
attempt(fn() => $insert->execute([-1, 0, '', '']));
show($insert->errno, $insert->sqlstate, $insert->error_list, $insert->affected_rows);

$select = $link->stmt_init();
attempt(fn() => $select->execute());
attempt(fn() => $select->prepare('SELECT missing'));
$select->prepare('SELECT n, x, s, b FROM t WHERE id >= ?');
attempt(fn() => $select->bind_result($n));
$select->bind_result($n, $x, $s, $b);
$select->execute([1]);
attempt(fn() => $link->query('DO 1'));
while ($select->fetch()) {
    show($n, $x, $s, $b);
}
show($select->fetch(), $select->execute([1]), $select->fetch(), $select->execute([2]), $select->store_result(), $select->num_rows);
$select->data_seek(1);
show($link->query('DO 1'), $select->fetch(), $b, $select->result_metadata()->fetch_field()->name);
$select->execute([3]);
show($select->get_result()->fetch_all(MYSQLI_ASSOC), $select->affected_rows, $select->reset());
attempt(fn() => $select->get_result());
show($select->close());
attempt(fn() => $select->fetch());

$cursor = $link->prepare('SELECT seq FROM seq_1_to_300');
$cursor->attr_set(MYSQLI_STMT_ATTR_CURSOR_TYPE, MYSQLI_CURSOR_TYPE_READ_ONLY);
$cursor->execute();
$cursor->bind_result($n);
for ($sum = 0; $cursor->fetch(); $sum += $link->query("SELECT $n")->fetch_column());
show($sum);

$link->query('CREATE PROCEDURE twice(n INT) BEGIN SELECT n; SELECT n * 2, n * 3; END');
$call = new mysqli_stmt($link, 'CALL twice(?)');
$call->execute([4]);
do {
    $result = $call->get_result();
    show($result ? $result->fetch_all() : $result, $call->more_results());
} while ($call->next_result());
show($link->execute_query('SELECT ? + 1', [1])->fetch_row(), $link->execute_query('DELETE FROM t WHERE id > ?', [1]), $link->affected_rows);
attempt(fn() => $link->execute_query('SELECT ?', []));
--EXPECT--
ArgumentCountError 0: The number of elements in the type definition string must match the number of bind variables
ArgumentCountError 0: The number of variables must match the number of parameters in the prepared statement
ValueError 0: mysqli_stmt_bind_param(): Argument #2 ($types) must only contain the "b", "d", "i", "s" type specifiers
mysqli_sql_exception 2031: No data supplied for parameters in prepared statement
2031 4 0
true true true 1 1 "7" "1.5" 12
true true false true
ValueError 0: mysqli_stmt::execute(): Argument #1 ($params) must consist of exactly 4 elements, 1 present
ValueError 0: mysqli_stmt::execute(): Argument #1 ($params) must be a list array
mysqli_sql_exception 1264: Out of range value for column 'n' at row 1
1264 "22003" [{"errno":1264,"sqlstate":"22003","error":"Out of range value for column 'n' at row 1"}] -1
Error 0: mysqli_stmt object is not fully initialized
mysqli_sql_exception 1054: Unknown column 'missing' in 'SELECT'
ArgumentCountError 0: Number of bind variables doesn't match number of fields in prepared statement
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
7 1.5 "12" "one two"
"18446744073709551615" null "it's" null
1 2.0 null "four"
null true true true true 2
true true "four" "n"
[{"n":1,"x":2.0,"s":null,"b":"four"}] 1 true
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
true
Error 0: mysqli_stmt object is already closed
45150
[[4]] true
[[8,12]] true
false false
[2.0] true 2
ValueError 0: mysqli::execute_query(): Argument #2 ($params) must consist of exactly 1 elements, 0 present
