--TEST--
With locking on, processes that share a session in Redis take turns
--INI--
session.save_handler=redis
redis.session.locking_enabled=1
redis.session.lock_retries=-1
redis.session.lock_wait_time=500
--FILE--
<?php
require __DIR__ . '/redis.inc';
$redis = new RedisServer();
session_save_path("tcp://127.0.0.1:$redis->port?auth=secret");
$children = [];
while (count($children) < 3) {
    if (($children[] = pcntl_fork()) === 0) {
        for ($step = 0; $step < 10; $step++) {
            session_id('shared');
            session_start();
            $count = $_SESSION['count'] ?? 0;
            usleep(500);
            $_SESSION['count'] = $count + 1;
            session_write_close();
        }
        exit;
    }
}
foreach ($children as $child) pcntl_waitpid($child, $status);
echo $redis->ask('GET', 'PHPREDIS_SESSION:shared'), "\n", $redis->ask('KEYS', '*');
--EXPECT--
count|i:30;
PHPREDIS_SESSION:shared
