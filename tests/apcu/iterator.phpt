--TEST--
APCUIterator finds keys by a pattern or a list
--INI--
apc.enable_cli=1
--FILE--
<?php
require __DIR__ . '/../openssl/report.inc';
apcu_store(['user:1' => 'Al', 'user:2' => ['Bo'], 'page' => 3], null, 60);
function entries(...$arguments) {
    $entries = iterator_to_array(new APCUIterator(...$arguments));
    ksort($entries);
    return $entries;
}
attempt(fn () => entries('/^user:/', APC_ITER_VALUE | APC_ITER_TTL));
attempt(fn () => [array_keys(entries(['page', 'none'])['page']), (new APCUIterator())->getTotalCount()]);
attempt(fn () => [apcu_delete(new APCUIterator('/^user:/')), entries(null, APC_ITER_KEY)]);
attempt(fn () => (new APCUIterator('/none/'))->current());
--EXPECT--
{"user:1":{"value":"Al","ttl":60},"user:2":{"value":["Bo"],"ttl":60}}
[["type","key","value","num_hits","mtime","creation_time","deletion_time","access_time","ref_count","mem_size","ttl"],3]
[true,{"page":{"key":"page"}}]
Error: Cannot call current() on invalid iterator
