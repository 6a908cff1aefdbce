<?php

// Calls each builtin with awkward arguments, and prints the calls that crash, panic or hang.
//
//     howdah smith/builtins/crashes.php [CALLS_OF_EACH [PATTERN [SEED]]]

declare(strict_types=1);

require __DIR__ . '/arguments.php';

const AFTERWARDS = ['', '', 'var_dump($o);', 'clone $o;', 'unserialize(serialize($o));', '$o == clone $o;', '$n = 0; foreach ($o as $v) if (++$n > 5) break;'];

function call_source(Random\Randomizer $random, ReflectionFunctionAbstract $function, string $callee): string
{
    $assignments = '';
    $variables = [];
    foreach (arguments($random, $function) as $position => $argument) {
        $assignments .= "\$a$position = $argument; ";
        $variables[] = "\$a$position";
    }
    return "$assignments$callee(" . implode(', ', $variables) . ');';
}

/** Calls a method after up to three others, so that the object may be in any state. Callbacks call one more. */
function method_source(Random\Randomizer $random, string $class): string
{
    $methods = new ReflectionClass($class)->getMethods(ReflectionMethod::IS_PUBLIC);
    $source = '$o = ' . instance($random, $class) . ';';
    for ($count = $methods === [] ? 0 : $random->getInt(1, 4); $count > 0; $count--) {
        [$inner, $outer] = array_map(
            static fn(ReflectionMethod $method): string => call_source($random, $method, "\$o->$method->name"),
            [pick($random, $methods), pick($random, $methods)],
        );
        $source .= " \$reentry = function () use (\$o) { $inner }; try { $outer } catch (Throwable) {}";
    }
    return $source . ' ' . pick($random, AFTERWARDS);
}

function source(string $name, int $number): string
{
    $random = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar(crc32("$name $number")));
    return function_exists($name) ? call_source($random, new ReflectionFunction($name), $name) : method_source($random, $name);
}

/** Makes calls until they end, one has a fatal error, or one writes to `$complaints`. Each adds a byte to `$progress`. */
function make_calls(string $name, int $first, int $end, mixed $progress, mixed $complaints): never
{
    ini_set('memory_limit', '16M');
    Howdah\dup2(fopen('/dev/null', 'w'), STDOUT);
    Howdah\dup2($complaints, STDERR);
    for ($number = $first; $number < $end && fstat($complaints)['size'] === 0; $number++) {
        fwrite($progress, '.');
        set_time_limit(1);
        try {
            eval('global $o, $a0, $a1, $reentry; ' . source($name, $number));
        } catch (Throwable $_refusal) {
            continue;
        }
    }
    exit(0);
}

/**
 * Has a child make calls. A panic, a leak and a limit's last resort all show on its standard error.
 *
 * @return array{int, string} The last call that it began, and what went wrong if anything did.
 */
function run_calls(string $name, int $first, int $end): array
{
    [$progress, $complaints, $status] = [tmpfile(), tmpfile(), 0];
    $child = pcntl_fork();
    if ($child === 0) {
        make_calls($name, $first, $end, $progress, $complaints);
    }
    pcntl_waitpid($child, $status);
    rewind($complaints);
    $signal = pcntl_wifsignaled($status) ? 'Signal ' . pcntl_wtermsig($status) : '';
    return [$first + fstat($progress)['size'] - 1, trim(stream_get_contents($complaints, 300) . $signal)];
}

[$calls, $pattern, $seed] = [(int) ($argv[1] ?? 20), $argv[2] ?? '', (int) ($argv[3] ?? 0)];
$faults = 0;
$names = preg_grep("/$pattern/", [...declared('/^(?:#\[.*\] )?function &?(\w+)/m'), ...classes()]);
foreach (array_filter($names, static fn(string $name): bool => function_exists($name) || class_exists($name)) as $name) {
    $end = $seed + $calls * (function_exists($name) ? 1 : max(1, intdiv(count(get_class_methods($name)), 3)));
    for ($next = $seed; $next < $end; $next = $last + 1) {
        [$last, $fault] = run_calls($name, $next, $end);
        if ($fault !== '') {
            echo source($name, $last), "\n$fault\n\n";
            $faults++;
            break;
        }
    }
}
echo count($names), " builtins: $faults fail\n";
exit($faults === 0 ? 0 : 1);
