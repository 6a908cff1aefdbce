<?php

/**
 * Shows what a hot loop in a namespace pays for each kind of call into a `.so`, beside what PHP's JIT pays for a builtin.
 *
 *     cargo build --release -p howdah-cli -p howdah-ext-calls
 *     php benches/calls/compare.php target/release/howdah php
 */

declare(strict_types=1);

const ROUNDS = 7;
const PHP_JIT = ['opcache.enable_cli=1', 'opcache.jit=tracing', 'opcache.jit_buffer_size=32M', 'opcache.file_update_protection=0'];

/** What each side sets up as `$x`, and its call. */
const FDIV = ['0.5', 'fdiv($i, $x)'];
const FTELL = ["fopen('php://memory', 'r')", 'ftell($x)'];
const CASES = [
    'scalars' => [['0.5', 'calls_fdiv($i, $x)'], FDIV],
    'resource' => [['calls_open()', 'calls_tell($x)'], FTELL],
    'string' => [['(string) $passes', 'calls_last_byte($x)'], FTELL],
    'array' => [['[$passes, 1]', 'calls_count($x)'], FTELL],
    'object' => [['new \CallsCursor()', '$x->tell()'], FTELL],
];

/** @param list<string> $settings */
function measure(string $binary, array $settings, string $setup, string $call): float
{
    $file = tempnam(sys_get_temp_dir(), 'calls');
    file_put_contents($file, "<?php namespace App; return function (int \$passes) {
        \$x = $setup;
        for (\$i = 0; \$i < \$passes; \$i++) \$result = $call;
        return \$result;
    };");
    $words = [$binary, ...array_map(fn(string $setting): string => "-d$setting", $settings), __DIR__ . '/loop.php', $file];
    $output = shell_exec(implode(' ', array_map(escapeshellarg(...), $words)));
    unlink($file);
    return is_numeric($output) ? (float) $output : throw new RuntimeException("$binary printed: $output");
}

[, $howdah, $php] = count($argv) === 3 ? $argv : exit("usage: compare.php HOWDAH PHP\n");
printf("%-9s %-20s %5s   %-14s %5s   %5s\n", '', 'Howdah', 'ns', 'PHP', 'ns', 'ratio');
foreach (CASES as $name => [$ours, $theirs]) {
    $own = $other = INF;
    for ($round = 0; $round < ROUNDS; $round++) {
        $own = min($own, measure($howdah, ['extension=calls'], ...$ours));
        $other = min($other, measure($php, PHP_JIT, ...$theirs));
    }
    printf("%-9s %-20s %5.2f   %-14s %5.2f   %5.2f\n", $name, $ours[1], $own, $theirs[1], $other, $own / $other);
}
