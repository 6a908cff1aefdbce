--TEST--
LOAD DATA LOCAL reads only what it is allowed to
--EXTENSIONS--
mysqli
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$link = open_mysqli();
$link->query('CREATE TABLE t (n INT)');
mkdir($folder = SERVERS . '/' . DATABASE);
file_put_contents("$folder/inside", implode("\n", range(1, 9000)));
file_put_contents("$folder.outside", '1');
$load = fn(string $file) => $link->query("LOAD DATA LOCAL INFILE '$file' INTO TABLE t") ? $link->affected_rows : null;
attempt(fn() => $load("$folder/inside"));
$link->options(MYSQLI_OPT_LOAD_DATA_LOCAL_DIR, $folder);
attempt(fn() => $load("$folder/inside"));
attempt(fn() => $load("$folder/../" . DATABASE . '.outside'));
$link->options(MYSQLI_OPT_LOCAL_INFILE, true);
attempt(fn() => $load("$folder.outside"));
attempt(fn() => $load('missing'));
show($link->query('SELECT COUNT(*) FROM t')->fetch_row());
--EXPECT--
mysqli_sql_exception 2068: LOAD DATA LOCAL INFILE is forbidden, check related settings like mysqli.allow_local_infile|mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY
9000
mysqli_sql_exception 2068: LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file
1
mysqli_sql_exception 7890: Can't find file 'missing'.
["9001"]
