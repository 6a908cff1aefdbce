--TEST--
Whatever passes memory_limit ends the request at once
--FILE--
<?php
require __DIR__ . '/apart.inc';
$shared = '$s = str_repeat("a", 1 << 20); $a = array_fill(0, 100000, $s); ';
apart([
    'calls' => 'function f() { f(); } f();',
    '__call' => 'new class { function __call($name, $_) { $this->again(); } }->start();',
    'yield from' => 'function g() { yield from g(); } g()->current();',
    'append' => 'for (;;) $a[] = 1;',
    'doubling' => 'for ($s = "a";;) $s .= $s;',
    'offset' => '$s = "a"; $s[1 << 40] = "b";',
    'spread' => 'function g() { for (;;) yield 1; } [...g()];',
    'ob_start' => 'ob_start(); for (;;) echo "some words";',
    'str_repeat' => 'str_repeat("a", 1 << 40);',
    'str_pad' => 'str_pad("a", 1 << 30);',
    'range' => 'range(0, 1 << 28);',
    'array_fill' => 'array_fill(0, 1 << 28, 0);',
    'array_pad' => 'array_pad([], 1 << 20, 0);',
    'SplFixedArray' => 'new SplFixedArray(1 << 28);',
    'SplQueue' => 'for ($q = new SplQueue;;) $q[] = 1;',
    'SplMinHeap' => 'for ($h = new SplMinHeap;;) $h->insert(1);',
    'many queues' => 'for ($q = new SplQueue; count($q) < 9000;) $q[] = 1; for (;;) $a[] = clone $q;',
    'many streams' => 'for (;;) fwrite($a[] = fopen("php://temp", "w"), str_repeat("a", 1 << 20));',
    'many deflaters' => 'for (;;) $a[] = deflate_init(ZLIB_ENCODING_RAW);',
    'deep fibers' => 'function f($n) { $n ? f($n - 1) : Fiber::suspend(); } for (;;) ($a[] = new Fiber("f"))->start(20000);',
    'error handlers' => 'for (;;) set_error_handler("time");',
    'shutdown functions' => 'for (;;) register_shutdown_function("time");',
    'implode' => $shared . 'implode($a);',
    'str_replace' => $shared . 'str_replace("a", $s, $s);',
    'preg_replace' => $shared . 'preg_replace("/a/", $s, $s);',
    'serialize' => $shared . 'serialize($a);',
    'json_encode' => $shared . 'json_encode($a);',
    'print_r' => $shared . 'print_r($a, true);',
    'var_export' => $shared . 'var_export($a, true);',
    'vsprintf' => $shared . 'vsprintf(str_repeat("%s", 100000), $a);',
    'http_build_query' => $shared . 'http_build_query($a);',
    'one instruction' => $shared . 'eval("echo \\"" . str_repeat(\'$s\', 1000) . "\\";");',
    'no limit' => 'ini_set("memory_limit", -1); str_repeat("a", (1 << 47) - (1 << 30));',
]);
--EXPECTF--
calls: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
__call: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
yield from: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
append: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
doubling: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
offset: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
spread: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
ob_start: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
str_repeat: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
str_pad: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
range: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
array_fill: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
array_pad: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
SplFixedArray: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
SplQueue: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
SplMinHeap: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
many queues: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
many streams: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
many deflaters: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
deep fibers: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
error handlers: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
shutdown functions: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
implode: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
str_replace: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
preg_replace: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
serialize: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
json_encode: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
print_r: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
var_export: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
vsprintf: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
http_build_query: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
one instruction: Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) [255]
no limit: Fatal error: Out of memory (tried to allocate %d bytes) [255]
