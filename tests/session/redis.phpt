--TEST--
Sessions in Redis have the keys of phpredis
--INI--
session.save_handler=redis
--FILE--
<?php
require __DIR__ . '/../openssl/report.inc';
require __DIR__ . '/redis.inc';
ob_start();
$redis = new RedisServer();
function visit(string $path, string $id): int {
    session_id($id);
    session_start(['save_path' => $path]);
    $visits = $_SESSION['visits'] = ($_SESSION['visits'] ?? 0) + 1;
    session_write_close();
    return $visits;
}
$url = "tcp://127.0.0.1:$redis->port?auth=secret";
attempt(fn () => [visit($url, 'al'), visit("unix://$redis->socket?auth[]=default&auth[]=secret", 'al')]);
attempt(fn () => [$redis->ask('GET', 'PHPREDIS_SESSION:al'), $redis->ask('TTL', 'PHPREDIS_SESSION:al') > 1400]);
attempt(fn () => [visit("$url&database=2&prefix=app:", 'al'), $redis->ask('-n', '2', 'KEYS', '*')]);
foreach (['a111', 'b111', 'c111', 'd111'] as $id) {
    visit("$url&prefix=light:, $url&prefix=heavy:&weight=2", $id);
    attempt(fn () => $redis->ask('KEYS', "*$id"));
}
$redis->ask('EXPIRE', 'PHPREDIS_SESSION:al', '100');
session_id('al');
attempt(fn () => [session_start(['save_path' => $url]), session_write_close(), $redis->ask('TTL', 'PHPREDIS_SESSION:al') > 1400]);
attempt(fn () => [session_start(), session_destroy(), $redis->ask('EXISTS', 'PHPREDIS_SESSION:al')]);
session_id('made-up');
attempt(fn () => [session_start(['use_strict_mode' => true]), session_id() === 'made-up', session_abort()]);
--EXPECT--
[1,2]
["visits|i:2;",true]
[1,"app:al"]
"heavy:a111"
"light:b111"
"heavy:c111"
"heavy:d111"
[true,true,true]
[true,true,"0"]
[true,false,true]
