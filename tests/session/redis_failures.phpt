--TEST--
A Redis that refuses, goes away or comes back gives warnings, and never an empty session
--INI--
session.save_handler=redis
redis.session.lock_retries=2
redis.session.lock_wait_time=100
--FILE--
<?php
require __DIR__ . '/redis.inc';
ob_start();
$redis = new RedisServer();
set_error_handler(fn ($level, $message) => print(preg_replace('/ \(path.*/', '', $message) . "\n"));
function start(string $path): void {
    session_id('al');
    var_dump(session_start(['save_path' => $path]));
    session_abort();
}
$url = "tcp://127.0.0.1:$redis->port";
start("$url?weight=0");
start($url);
start("$url?auth=secret&persistent=1");
$redis->stop();
start("$url?auth=secret");
$redis->start();
start("$url?auth=secret&persistent=1");
ini_set('redis.session.locking_enabled', 1);
$redis->ask('SET', 'PHPREDIS_SESSION:al_LOCK', 'another');
start("$url?auth=secret");
echo $redis->ask('GET', 'PHPREDIS_SESSION:al_LOCK');
--EXPECT--
session_start(): Failed to parse session.save_path (error at offset 0)
session_start(): Failed to initialize storage module: redis
bool(false)
session_start(): Error communicating with Redis server: NOAUTH Authentication required.
session_start(): Failed to read session data: redis
bool(false)
bool(true)
session_start(): Error communicating with Redis server: Connection refused
session_start(): Failed to read session data: redis
bool(false)
bool(true)
session_start(): Failed to acquire session lock
session_start(): Failed to read session data: redis
bool(false)
another
