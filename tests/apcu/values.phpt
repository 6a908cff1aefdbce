--TEST--
APCu keeps copies of values, and counts
--INI--
apc.enable_cli=1
--FILE--
<?php
require __DIR__ . '/../openssl/report.inc';
$object = new ArrayObject([1]);
attempt(fn () => [apcu_enabled(), apcu_store('a', ['x' => 1.5, 'o' => $object]), apcu_add('a', 2), apcu_add('b', null), apcu_store('gone', 1, -1)]);
$object[] = 2;
attempt(fn () => [apcu_fetch('a', $found), $found, apcu_fetch('b', $found), $found, apcu_fetch('gone', $found), $found]);
attempt(fn () => [apcu_add(['b' => 1, 'c' => 'text']), apcu_fetch(['c', 'd']), apcu_exists(['c', 'd']), apcu_exists('d'), apcu_delete(['c', 'd']), apcu_delete('c')]);
attempt(fn () => [apcu_inc('n'), apcu_inc('n', 9), apcu_dec('n', 3, $done), $done, apcu_inc('a', 1, $done), $done, apcu_cas('n', 6, 0), apcu_cas('n', 7, 0), apcu_fetch('n')]);
attempt(fn () => [apcu_entry('e', fn ($key) => apcu_entry('f', fn () => $key) . '!'), apcu_entry('e', fn () => 'again'), apcu_fetch('f')]);
attempt(fn () => apcu_entry('g', fn () => throw new Exception('no value')));
attempt(fn () => apcu_store('closure', fn () => 1));
attempt(fn () => apcu_store(1, 1));
attempt(fn () => apcu_fetch([1]));
attempt(fn () => apcu_delete(1));
attempt(fn () => [apcu_key_info('a')['hits'], apcu_key_info('z'), array_keys(apcu_cache_info()), array_keys(apcu_sma_info()), apcu_clear_cache(), apcu_cache_info(true)['num_entries']]);
--EXPECT--
[true,true,false,true,true]
[{"x":1.5,"o":{"0":1}},true,null,true,false,false]
[{"b":-1},{"c":"text"},{"c":true},false,["d"],false]
[1,10,7,true,false,false,false,true,0]
["e!","e!","e"]
Exception: no value
Exception: Serialization of 'Closure' is not allowed
apcu_store(): apc_store expects key parameter to be a string or an array of key/value pairs.
false
apcu_fetch(): apc_fetch() expects a string or array of strings.
[]
apcu_delete(): apc_delete() expects a string, array of strings, or APCIterator instance
false
[1,null,["num_slots","ttl","num_hits","num_misses","num_inserts","num_entries","expunges","start_time","mem_size","memory_type","cache_list","deleted_list","slot_distribution"],["num_seg","seg_size","avail_mem","block_lists"],true,0]
