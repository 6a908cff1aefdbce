--TEST--
Queries, and each way to fetch their rows
--EXTENSIONS--
mysqli
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$link = open_mysqli();
$link->query('CREATE TABLE t (id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20), price DECIMAL(5,2))');
show($link->query("INSERT INTO t (name, price) VALUES ('a', 1.5), ('é', NULL), ('', 3)"), $link->affected_rows, $link->insert_id, $link->info);
$result = mysqli_query($link, 'SELECT * FROM t');
show($result->num_rows, $result->field_count, $result->type, $result->lengths, $link->affected_rows, $link->field_count, $link->insert_id);
show($result->fetch_assoc(), $result->lengths, mysqli_fetch_row($result), $result->fetch_array(), $result->fetch_assoc(), mysqli_fetch_lengths($result));
show($result->data_seek(3), $result->data_seek(1), $result->fetch_object(), $result->fetch_column(2), $result->fetch_column());
show(iterator_to_array($result));
show($result->fetch_field(), $result->current_field, $result->fetch_field_direct(2), count($result->fetch_fields()));
show($link->query('SELECT 1 AS a, 2 AS a, 3 AS `0`')->fetch_all(MYSQLI_BOTH), $link->query('SELECT 1 AS a, 2 AS a')->fetch_all(MYSQLI_ASSOC));
class Item {
    private $name;
    public int $id;
    function __construct(string $tag) { show($tag, $this->name, $this->id); }
    function __set($name, $value) { show('set', $name, $value); }
}
$link->query('SELECT * FROM t')->fetch_object(Item::class, ['made']);
attempt(fn() => $result->fetch_object('Missing'));
attempt(fn() => mysqli_fetch_array($result, 9));
attempt(fn() => $result->fetch_column(3));
attempt(fn() => mysqli_data_seek($result, -1));
$result->free();
attempt(fn() => $result->fetch_row());

$result = $link->query('SELECT id FROM t', MYSQLI_USE_RESULT);
show($result->fetch_row(), $result->num_rows, $result->type);
attempt(fn() => $link->query('SELECT 1'));
attempt(fn() => $result->data_seek(0));
show($result->fetch_all(), $result->num_rows);
$link->query('SELECT id FROM t', MYSQLI_USE_RESULT)->fetch_row();
show($link->real_query('SELECT 5'), (new mysqli_result($link))->fetch_row(), $link->store_result());

show($link->multi_query('SELECT 1; UPDATE t SET price = 9; SELECT 2; SELECT nothing; SELECT 3'));
attempt(function () use ($link) {
    do {
        $result = $link->store_result();
        show($result ? $result->fetch_all() : $link->affected_rows, $link->more_results());
    } while ($link->next_result());
});
show($link->more_results(), $link->next_result());
attempt(fn() => $link->query('SELECT 1; SELECT 2'));
$link->query("SELECT CAST('x' AS SIGNED), 1 / 0");
$warning = $link->get_warnings();
show($warning->errno, $warning->sqlstate, $warning->message, $warning->next(), $warning->errno, $warning->next());
--EXPECT--
true 3 1 "Records: 3  Duplicates: 0  Warnings: 0"
3 3 0 null 3 3 0
{"id":"1","name":"a","price":"1.50"} [1,1,4] ["2","é",null] {"0":"3","id":"3","1":"","name":"","2":"3.00","price":"3.00"} null false
false true {"id":"2","name":"é","price":null} "3.00" false
[{"id":"1","name":"a","price":"1.50"},{"id":"2","name":"é","price":null},{"id":"3","name":"","price":"3.00"}]
{"name":"id","orgname":"id","table":"t","orgtable":"t","def":"","db":"db","catalog":"def","max_length":0,"length":10,"charsetnr":63,"flags":49699,"type":3,"decimals":0} 1 {"name":"price","orgname":"price","table":"t","orgtable":"t","def":"","db":"db","catalog":"def","max_length":0,"length":7,"charsetnr":63,"flags":0,"type":246,"decimals":2} 3
[{"0":"3","a":"2","1":"2","2":"3"}] [{"a":"2"}]
"set" "price" "1.50"
"made" "a" 1
TypeError 0: mysqli_result::fetch_object(): Argument #1 ($class) must be a valid class name, Missing given
ValueError 0: mysqli_fetch_array(): Argument #2 ($mode) must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH
ValueError 0: mysqli_result::fetch_column(): Argument #1 ($column) must be less than the number of fields for this result set
ValueError 0: mysqli_data_seek(): Argument #2 ($offset) must be greater than or equal to 0
Error 0: mysqli_result object is already closed
["1"] 0 1
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
Error 0: mysqli_result::data_seek() cannot be used in MYSQLI_USE_RESULT mode
[["2"],["3"]] 3
true ["5"] false
true
[["1"]] true
3 true
[["2"]] true
mysqli_sql_exception 1054: Unknown column 'nothing' in 'SELECT'
false false
mysqli_sql_exception 1064: You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near 'SELECT 2' at line 1
1292 "HY000" "Truncated incorrect INTEGER value: 'x'" true 1365 false
