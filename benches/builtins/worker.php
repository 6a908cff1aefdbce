<?php

/**
 * Runs one timed loop on demand. For each line `SIZE PASSES` that it reads, it prints the processor time in nanoseconds,
 * whether an input depends on the size, and the result's type and digest.
 *
 *     howdah benches/builtins/worker.php FOLDER
 *
 * The folder holds the loop.php that compare.php writes, and any files that the loop works on.
 */

declare(strict_types=1);

namespace Builtins;

require __DIR__ . '/inputs.php';

function processor_time(): int
{
    $usage = getrusage() ?: throw new \RuntimeException('cannot read the processor time');
    $seconds = (int) $usage['ru_utime.tv_sec'] + (int) $usage['ru_stime.tv_sec'];
    return 1000 * ((1_000_000 * $seconds) + (int) $usage['ru_utime.tv_usec'] + (int) $usage['ru_stime.tv_usec']);
}

/** @param \Closure(int, array): mixed $loop */
function serve(string $folder, array $names, \Closure $loop): void
{
    $inputs = [];
    $isSized = array_any($names, static fn(string $name): bool => sized_input($name, 8, $folder) !== null);
    while (($line = fgets(STDIN)) !== false) {
        [$size, $passes] = array_map(intval(...), explode(' ', $line));
        $make = static fn(string $name): mixed => sized_input($name, $size, $folder) ?? fixed_input($name, $folder);
        $inputs[$size] ??= array_combine($names, array_map($make, $names));
        $start = processor_time();
        $result = $loop($passes, $inputs[$size]);
        $time = processor_time() - $start;
        fprintf(STDOUT, "%d %d %s %s\n", $time, (int) $isSized, gettype($result), $passes === 8 ? md5(serialize($result)) : '-');
    }
}

[$names, $loop] = (array) require "$argv[1]/loop.php";
serve($argv[1], $names, $loop);
