--TEST--
Output buffers are discarded when a builtin runs out of memory
--INI--
fatal_error_backtraces=0
--FILE--
<?php
ob_start();
echo 'never';
str_repeat('a', 1 << 40);
--EXPECTF--
Fatal error: Allowed memory size of %d bytes exhausted (tried to allocate %d bytes) in %s on line 4
