--TEST--
MySQL's authentication plugins, and replies that are wrong
--EXTENSIONS--
mysqli
openssl
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$server = proc_open([PHP_BINARY, __DIR__ . '/mock_server.inc'], [1 => ['pipe', 'w']], $pipes);
$port = (int) fgets($pipes[1]);
$ask = function (string $user, string $password = 'secret') use ($port) {
    echo "$user: ";
    attempt(fn() => (new mysqli('127.0.0.1', $user, $password, '', $port))->query('SELECT 1')->fetch_row());
};
foreach (['cached', 'uncached', 'sha256_password', 'mysql_clear_password'] as $user) {
    $ask($user);
    $ask($user, 'wrong');
}
foreach (['unknown_password', 'short row', 'short column', 'too many columns', 'short status', 'cut off', 'asks for a file'] as $user) {
    $ask($user);
}
echo fgets($pipes[1]);
attempt(fn() => mysqli_init()->real_connect('127.0.0.1', 'cached', 'secret', '', $port, flags: MYSQLI_CLIENT_SSL));
proc_terminate($server);
proc_close($server);
--EXPECT--
cached: ["ok"]
cached: mysqli_sql_exception 1045: Access denied
uncached: ["ok"]
uncached: mysqli_sql_exception 1045: Access denied
sha256_password: ["ok"]
sha256_password: mysqli_sql_exception 1045: Access denied
mysql_clear_password: ["ok"]
mysql_clear_password: mysqli_sql_exception 1045: Access denied
unknown_password: mysqli_sql_exception 2054: The server requested authentication method unknown to the client [unknown_password]
short row: mysqli_sql_exception 2027: Malformed packet
short column: mysqli_sql_exception 2027: Malformed packet
too many columns: mysqli_sql_exception 2027: Malformed packet
short status: mysqli_sql_exception 2027: Malformed packet
cut off: mysqli_sql_exception 2006: MySQL server has gone away
asks for a file: mysqli_sql_exception 2068: LOAD DATA LOCAL INFILE is forbidden, check related settings like mysqli.allow_local_infile|mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY
0 bytes of the file arrived
mysqli_sql_exception 2026: SSL connection error: SSL is required but the server doesn't support it
