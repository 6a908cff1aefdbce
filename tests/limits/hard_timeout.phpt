--TEST--
A builtin that outlasts hard_timeout is ended with the process
--FILE--
<?php
require __DIR__ . '/apart.inc';
apart(['hash_pbkdf2' => 'set_time_limit(1); hash_pbkdf2("md5", "a", "b", 1 << 30);']);
--EXPECTF--
hash_pbkdf2: Fatal error: Maximum execution time of 1+1 seconds exceeded (terminated) [124]
