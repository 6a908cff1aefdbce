--TEST--
After a reset, the peak counts memory that had been freed before and is used again
--FILE--
<?php
function size_of_chain(int $length): int {
    $before = memory_get_usage();
    for ($head = null; $length > 0; $length--) {
        $head = [$head];
    }
    return memory_get_usage() - $before;
}
size_of_chain(50_000);
$reserved = memory_get_usage(true);
foreach ([50_000, 5_000, 20_000, 50_000] as $length) {
    memory_reset_peak_usage();
    memory_reset_peak_usage();
    $before = memory_get_usage();
    $size = size_of_chain($length);
    echo round((memory_get_peak_usage() - $before) / $size, 1), "\n";
}
var_dump(memory_get_usage(true) <= $reserved + (4 << 20));
--EXPECT--
1
1
1
1
bool(true)
