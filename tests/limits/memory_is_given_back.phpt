--TEST--
What is counted beside the heap is counted once, and no longer than it lives
--INI--
memory_limit=40M
--FILE--
<?php
$megabytes = fn(int $since) => intdiv(memory_get_usage() - $since + (1 << 19), 1 << 20);
$piece = str_repeat('a', 1 << 20);
$start = memory_get_usage();
$stream = fopen('php://memory', 'w+');
for ($count = 0; $count < 12; $count++) fwrite($stream, $piece);
echo $megabytes($start), "\n";
rewind($stream);
fwrite($stream, $piece);
ftruncate($stream, 10 << 20);
echo $megabytes($start), "\n";
fclose($stream);
echo $megabytes($start), "\n";

$stream = fopen('php://temp', 'w+');
for ($count = 0; $count < 20; $count++) fwrite($stream, $piece);
echo $megabytes($start), "\n";

for ($round = 0; $round < 100; $round++) {
    for ($queue = new SplQueue; count($queue) < 20000;) $queue[] = $round;
    deflate_init(ZLIB_ENCODING_RAW);
}
unset($queue);
echo $megabytes($start), "\n";
--EXPECT--
12
10
0
0
0
