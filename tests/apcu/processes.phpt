--TEST--
Forked processes share the cache, and one that dies blocks nobody
--INI--
apc.enable_cli=1
--FILE--
<?php
apcu_store('count', 0);
for ($child = 0; $child < 3; $child++) {
    if (pcntl_fork() === 0) {
        for ($step = 0; $step < 500; $step++) apcu_inc('count');
        apcu_entry('once', fn () => usleep(50_000) ?? apcu_inc('runs'));
        exit;
    }
}
while (pcntl_wait($status) > 0);
var_dump(apcu_fetch(['count', 'runs']));
--EXPECT--
array(2) {
  ["count"]=>
  int(1500)
  ["runs"]=>
  int(1)
}
