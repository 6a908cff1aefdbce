--TEST--
Sockets, TLS, compression, users, character sets and transactions
--EXTENSIONS--
mysqli
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$link = open_mysqli('localhost');
show($link->host_info, open_mysqli()->host_info, $link->protocol_version, $link->server_version > 100000, str_contains($link->stat(), 'Uptime'));
show($link->thread_id == $link->query('SELECT CONNECTION_ID()')->fetch_column(), $link->server_info === $link->query('SELECT VERSION()')->fetch_column());

$isEncrypted = fn(mysqli $link) => $link->query("SHOW STATUS LIKE 'Ssl_cipher'")->fetch_column(1) !== '';
$trusting = function (string $authority) {
    $link = mysqli_init();
    $link->ssl_set(null, null, $authority, null, null);
    return $link;
};
show($isEncrypted(open_mysqli()), $isEncrypted(open_mysqli(flags: MYSQLI_CLIENT_SSL)), $isEncrypted(open_mysqli(link: $trusting(SERVERS . '/certificate.pem'))));
attempt(fn() => @open_mysqli(link: $trusting('/etc/ssl/certs/ca-certificates.crt')));
show($isEncrypted(open_mysqli(flags: MYSQLI_CLIENT_SSL_DONT_VERIFY_SERVER_CERT, link: $trusting('/etc/ssl/certs/ca-certificates.crt'))));

$compressed = open_mysqli(flags: MYSQLI_CLIENT_COMPRESS);
show($compressed->query("SHOW STATUS LIKE 'Compression'")->fetch_column(1), count($compressed->query('SELECT * FROM seq_1_to_20000')->fetch_all()));
show($compressed->execute_query('SELECT LENGTH(?)', [str_repeat('abc', 30000)])->fetch_column());
// A payload of 2 ** 24 - 1 bytes or more takes several packets.
foreach ([2 ** 24 - 11, 2 ** 24 - 5, 2 ** 24 + 9] as $size) {
    $text = str_repeat('x', $size);
    show($link->query("SELECT '$text'")->fetch_column() === $text);
}

$user = DATABASE;
$link->query("CREATE USER $user@localhost");
show($link->change_user($user, '', null), $link->query('SELECT CURRENT_USER(), DATABASE()')->fetch_row(), $link->change_user('test', 'secret', DATABASE));

$link = mysqli_init();
show($link->options(MYSQLI_INIT_COMMAND, 'SET @a = 5'), $link->options(MYSQLI_SET_CHARSET_NAME, 'latin1'), $link->options(-1, 0));
show(open_mysqli(link: $link)->query('SELECT @a, @@character_set_client')->fetch_row(), $link->get_charset());
show($link->real_escape_string("a'b\"c\\d\0e\nf\rg\x1ah%"));
foreach (['gbk', 'sjis', 'big5', 'latin1'] as $charset) {
    $link->set_charset($charset);
    show($link->character_set_name(), bin2hex($link->real_escape_string("\xe0\x5c\xe0'\xe0")));
}
$link->query("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
show($link->real_escape_string("a'b\\"));

$link->query('CREATE TABLE t (n INT)');
show($link->begin_transaction(MYSQLI_TRANS_START_READ_WRITE | MYSQLI_TRANS_START_WITH_CONSISTENT_SNAPSHOT, 'a name'), $link->query('INSERT INTO t VALUES (1)'));
show($link->savepoint('one'), $link->release_savepoint('one'), $link->commit(MYSQLI_TRANS_COR_AND_CHAIN), $link->query('INSERT INTO t VALUES (2)'), $link->rollback());
show($link->autocommit(false), $link->query('SELECT n, @@autocommit FROM t')->fetch_all());

[$slow, $quick, $idle] = [open_mysqli(), open_mysqli(), open_mysqli()];
$slow->query('SELECT SLEEP(30)', MYSQLI_ASYNC);
$quick->query('SELECT 1', MYSQLI_ASYNC);
$read = $errors = $rejected = [$slow, $quick, $idle];
show(mysqli::poll($read, $errors, $rejected, 20), $read === [$quick], $errors, $rejected === [$idle], $quick->reap_async_query()->fetch_row());
$idle->query("KILL QUERY $slow->thread_id");
--EXPECT--
"Localhost via UNIX socket" "127.0.0.1 via TCP/IP" 10 true true
true true
false true true
mysqli_sql_exception 2002: Cannot connect to MySQL using SSL
true
"ON" 20000
90000
true
true
true
true ["db@localhost",null] true
true true false
["5","latin1"] {"charset":"latin1","collation":"latin1_swedish_ci","dir":"","min_length":1,"max_length":1,"number":8,"state":1,"comment":""}
"a\\'b\\\"c\\\\d\\0e\\nf\\rg\\Zh%"
"gbk" "e05c5ce05c275ce0"
"sjis" "e05c5ce05c275ce0"
"big5" "e05c5ce05c275ce0"
"latin1" "e05c5ce05c27e0"
"a''b\\"
true true
true true true true true
true [["1","0"]]
1 true [] true ["1"]
