<?php

/**
 * Times the calls in calls.txt under Howdah and under PHP's tracing JIT, and prints a Markdown table.
 *
 *     cargo build --release --workspace
 *     php benches/builtins/compare.php target/release/howdah php [PATTERN] > docs/builtins.md
 *
 * The pattern is a regular expression for whole names. It fails if the two give different results.
 */

declare(strict_types=1);

namespace Builtins;

const SMALL = 8;
const LARGE = 1000;
const HUGE = 10_000;
/** Where a process's memory happens to lie can slow a loop for its whole life, so each loop runs in several. */
const PROCESSES = 3;
const ROUNDS = 4;
const NANOSECONDS_PER_RUN = 2e6;
/** Long enough for either JIT to finish. */
const WARM_UP_RUNS = 20;
/** How much steeper growth may be before it is more than noise and the processor's caches. */
const GROWTH_MARGIN = 1.5;

const COMMON = ['memory_limit=-1', 'zend.assertions=1', 'date.timezone=UTC', 'display_errors=stderr'];
const HOWDAH = ['Repo.Commit=false'];
const PHP_JIT = ['opcache.enable_cli=1', 'opcache.jit=tracing', 'opcache.jit_buffer_size=32M', 'opcache.file_update_protection=0'];

/** A process that runs worker.php. */
final class Worker
{
    private readonly mixed $process;
    private readonly mixed $input;
    private readonly mixed $output;
    /** @var array<int, int> For each size, the passes that fill a run. */
    private array $passes = [];

    /** @param list<string> $settings */
    public function __construct(string $binary, array $settings, string $folder)
    {
        $options = array_map(static fn(string $setting): string => "-d$setting", array_merge(COMMON, $settings));
        $command = [$binary, ...$options, __DIR__ . '/worker.php', $folder];
        $pipes = [];
        $this->process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $pipes) ?: throw new \RuntimeException("cannot run $binary");
        [$this->input, $this->output] = (array) $pipes;
    }

    public function __destruct()
    {
        proc_close($this->process);
    }

    /** @return array{time: int, isSized: bool, type: string, digest: string} */
    public function run(int $size, int $passes): array
    {
        fwrite($this->input, "$size $passes\n");
        [$time, $isSized, $type, $digest] = explode(' ', fgets($this->output) ?: throw new \RuntimeException('it stopped'));
        return ['time' => (int) $time, 'isSized' => $isSized === '1', 'type' => (string) $type, 'digest' => (string) $digest];
    }

    /** The nanoseconds that one pass takes. Each run sets the length of the next. */
    public function time(int $size): float
    {
        $passes = $this->passes[$size] ?? 1;
        $time = max(1000, $this->run($size, $passes)['time']);
        $this->passes[$size] = (int) ceil($passes * (float) min(30.0, NANOSECONDS_PER_RUN / $time));
        return $time < (NANOSECONDS_PER_RUN / 4) ? $this->time($size) : $time / $passes;
    }
}

/** What one function's calls take, in nanoseconds for each size. */
final class Row
{
    /** @var array<int, float> */
    public array $ours = [];
    /** @var array<int, float> */
    public array $theirs = [];

    public function __construct(public readonly string $name) {}

    /** @return array<string, float> */
    public function speedUps(): array
    {
        $small = [$this->name => $this->theirs[SMALL] / $this->ours[SMALL]];
        return $this->isSized() ? [...$small, "$this->name (large)" => $this->theirs[LARGE] / $this->ours[LARGE]] : $small;
    }

    public function isSized(): bool
    {
        return array_key_exists(LARGE, $this->ours);
    }

    public function growsFaster(): bool
    {
        // Less than linear growth is a fixed cost that has yet to fade, which counts for neither.
        return $this->isSized() && growth($this->ours) > (GROWTH_MARGIN * (float) max(HUGE / LARGE, growth($this->theirs)));
    }

    public function markdown(): string
    {
        $cells = fn(int $size): string => sprintf('%.1f | %.1f | %.2f', $this->ours[$size], $this->theirs[$size], $this->theirs[$size] / $this->ours[$size]);
        $rest = $this->isSized() ? sprintf('%s | %.1f | %.1f', $cells(LARGE), growth($this->ours), growth($this->theirs)) : '| | | |';
        return "| `$this->name` | {$cells(SMALL)} | $rest |\n";
    }
}

/** @param array<int, float> $times */
function growth(array $times): float
{
    return $times[HUGE] / $times[LARGE];
}

/** @return array<string, string> One pass of each function's loop. */
function calls(string $pattern): array
{
    $calls = [];
    foreach (preg_grep("/^($pattern) /", file(__DIR__ . '/calls.txt') ?: []) ?: [] as $line) {
        [$name, $pass] = explode(' ', (string) $line, 2);
        $calls[(string) $name] = trim($pass);
    }
    return $calls;
}

/** The loop is in a namespace, as most PHP is, and reads its inputs at run time. */
function write_loop(string $file, string $pass): void
{
    $found = [];
    preg_match_all('/(?<=\$)\w{2,}/', $pass, $found);
    $names = array_values(array_unique(array_merge(...(array) $found)));
    $loads = implode('', array_map(static fn(string $name): string => "\$$name = \$inputs['$name'];\n", $names));
    $list = var_export($names, true);
    file_put_contents($file, "<?php namespace App; return [$list, static function (int \$passes, array \$inputs) {
        $loads
        for (\$i = 0; \$i < \$passes; \$i++) {
            $pass
        }
        return \$r;
    }];");
}

function measure(Row $row, string $pass, Worker $ours, Worker $theirs): void
{
    for ($run = 0; $run < WARM_UP_RUNS; $run++) {
        $ours->time(SMALL);
        $theirs->time(SMALL);
    }
    foreach ($theirs->run(SMALL, 1)['isSized'] ? [SMALL, LARGE, HUGE] : [SMALL] as $size) {
        for ($round = 0; $round < ROUNDS; $round++) {
            $row->ours[$size] = (float) min($row->ours[$size] ?? INF, $ours->time($size));
            $row->theirs[$size] = (float) min($row->theirs[$size] ?? INF, $theirs->time($size));
        }
        $compared = str_ends_with($pass, '// varies') ? 'type' : 'digest';
        if ($ours->run($size, 8)[$compared] !== $theirs->run($size, 8)[$compared]) {
            throw new \RuntimeException("the results differ at size $size");
        }
    }
}

/** @param non-empty-list<Row> $rows */
function report(array $rows): string
{
    $speedUps = [];
    foreach ($rows as $row) {
        $speedUps += $row->speedUps();
    }
    asort($speedUps);
    $mean = sprintf('%.2f', exp(array_sum(array_map(log(...), $speedUps)) / count($speedUps)));
    $worst = '';
    foreach (array_slice($speedUps, 0, 5) as $name => $speedUp) {
        $worst .= sprintf('%s%s %.2f', $worst === '' ? '' : ', ', $name, $speedUp);
    }
    $steep = implode(', ', array_column(array_filter($rows, static fn(Row $row): bool => $row->growsFaster()), 'name')) ?: 'none';
    $table = implode('', array_map(static fn(Row $row): string => $row->markdown(), $rows));
    [$small, $large, $margin] = [SMALL, LARGE, GROWTH_MARGIN];
    return <<<MARKDOWN
        # The speed of builtins

        `benches/builtins/compare.php` writes this page. Times are nanoseconds of processor time for one pass of the loop in
        `calls.txt`, and a speed-up is the time of PHP's tracing JIT divided by Howdah's. A small input has $small elements or
        words and a large one $large. Growth is what ten times the large input multiplies the time by.

        - Geometric mean of the speed-ups: **$mean**.
        - The lowest: $worst.
        - Growth over $margin times both PHP's and linear growth: $steep.

        | function | small | PHP | speed-up | large | PHP | speed-up | growth | PHP |
        | --- | --: | --: | --: | --: | --: | --: | --: | --: |
        $table
        MARKDOWN;
}

function main(string $howdah, string $php, string $pattern): int
{
    [$folder, $rows, $status] = [sys_get_temp_dir() . '/builtins-' . (int) getmypid(), [], 0];
    foreach (calls($pattern) as $name => $pass) {
        mkdir($folder);
        write_loop("$folder/loop.php", $pass);
        try {
            $row = new Row($name);
            for ($process = 0; $process < PROCESSES; $process++) {
                measure($row, $pass, new Worker($howdah, HOWDAH, $folder), new Worker($php, PHP_JIT, $folder));
            }
            $rows[] = $row;
        } catch (\RuntimeException $failure) {
            fwrite(STDERR, "$name: {$failure->getMessage()}\n");
            $status = 1;
        }
        array_map(unlink(...), glob("$folder/*") ?: []);
        rmdir($folder);
    }
    echo $rows === [] ? '' : report($rows);
    return $status;
}

exit(in_array(count($argv), [3, 4], true) ? main($argv[1], $argv[2], $argv[3] ?? '\w+') : "usage: compare.php HOWDAH PHP [PATTERN]\n");
