<?php

// Calls each builtin with awkward arguments, and prints the calls that crash or hang.
//
//     howdah smith/builtins/crashes.php [CALLS_OF_EACH [PATTERN [SEED]]]

declare(strict_types=1);

require __DIR__ . '/arguments.php';

/** The exit status of a process that outlasts its time limit. */
const TERMINATED = 124;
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

/** Calls a method after up to two others, so that the object may be in any state. */
function method_source(Random\Randomizer $random, string $class): string
{
    $methods = new ReflectionClass($class)->getMethods(ReflectionMethod::IS_PUBLIC);
    $source = '$o = ' . instance($random, $class) . ';';
    for ($count = $methods === [] ? 0 : $random->getInt(1, 3); $count > 0; $count--) {
        $method = pick($random, $methods);
        $source .= ' try { ' . call_source($random, $method, "\$o->$method->name") . ' } catch (Throwable) {}';
    }
    return $source . ' ' . pick($random, AFTERWARDS);
}

function source(string $name, int $number): string
{
    $random = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar(crc32("$name $number")));
    return function_exists($name) ? call_source($random, new ReflectionFunction($name), $name) : method_source($random, $name);
}

/** Runs calls in a child, which a fatal error may end early. Returns the last that it began, and how it ended. */
function run_calls(string $name, int $first, int $end): array
{
    $progress = tmpfile();
    $child = pcntl_fork();
    if ($child === 0) {
        ini_set('memory_limit', '16M');
        fclose(STDOUT);
        $_output = fopen('/dev/null', 'w');
        for ($number = $first; $number < $end; $number++) {
            fwrite($progress, '.');
            set_time_limit(1);
            try {
                eval('global $o, $a0, $a1; ' . source($name, $number));
            } catch (Throwable $_refusal) {
                continue;
            }
        }
        exit(0);
    }
    $status = 0;
    pcntl_waitpid($child, $status);
    return [$first + fstat($progress)['size'] - 1, $status];
}

[$calls, $pattern, $seed] = [(int) ($argv[1] ?? 20), $argv[2] ?? '', (int) ($argv[3] ?? 0)];
$faults = 0;
$names = preg_grep("/$pattern/", [...declared('/^(?:#\[.*\] )?function &?(\w+)/m'), ...classes()]);
foreach (array_filter($names, static fn(string $name): bool => function_exists($name) || class_exists($name)) as $name) {
    $end = $seed + $calls * (function_exists($name) ? 1 : max(1, intdiv(count(get_class_methods($name)), 3)));
    for ($next = $seed; $next < $end; $next = $last + 1) {
        [$last, $status] = run_calls($name, $next, $end);
        if (!pcntl_wifexited($status) || !in_array(pcntl_wexitstatus($status), [0, 255], true)) {
            echo $name, pcntl_wexitstatus($status) === TERMINATED ? ' hangs: ' : ' crashes: ', source($name, $last), "\n";
            $faults++;
            break;
        }
    }
}
echo count($names), " builtins: $faults crash or hang\n";
exit($faults === 0 ? 0 : 1);
