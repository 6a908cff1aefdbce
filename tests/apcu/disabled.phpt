--TEST--
On the command line APCu is off unless it is asked for
--FILE--
<?php
require __DIR__ . '/../openssl/report.inc';
attempt(fn () => [apcu_enabled(), apcu_store('a', 1), apcu_fetch('a', $found), $found, apcu_inc('a'), apcu_exists('a'), apcu_delete('a')]);
attempt(fn () => apcu_cache_info());
attempt(fn () => new APCUIterator());
--EXPECT--
[false,false,false,false,false,false,false]
apcu_cache_info(): No APC info available.  Perhaps APC is not enabled? Check apc.enabled in your ini file
false
Error: APC must be enabled to use APCUIterator
