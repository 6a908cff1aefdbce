<?php

/** Prints the nanoseconds of user time that one pass of a loop takes, which the file `$argv[1]` returns. */

declare(strict_types=1);

const PASSES = 20_000_000;

function userNanoseconds(): float
{
    $usage = getrusage();
    return $usage['ru_utime.tv_sec'] * 1e9 + $usage['ru_utime.tv_usec'] * 1e3;
}

// From a file, since PHP's JIT does not compile what `eval` runs.
$loop = require $argv[1];
$loop(PASSES / 10);
$start = userNanoseconds();
$loop(PASSES);
echo (userNanoseconds() - $start) / PASSES;
