<?php

// Compares each #[Pure] builtin, when folded and when called through its direct entry, with its general path.
//
//     howdah -d Jit.Mode=eager smith/builtins/shortcuts.php [CALLS_OF_EACH [PATTERN [SEED]]]

declare(strict_types=1);

require __DIR__ . '/arguments.php';

/** Enough for `eager` to observe a function, compile it and run the result. */
const RUNS = 8;

/** All that a call returns, throws and reports. */
function outcome(Closure $call, array $arguments): string
{
    $reports = [];
    set_error_handler(static function (int $_level, string $message) use (&$reports): bool {
        $reports[] = $message;
        return true;
    });
    try {
        $result = $call(...$arguments);
    } catch (Throwable $error) {
        $result = $error::class . ': ' . $error->getMessage();
    }
    restore_error_handler();
    return print_r([is_scalar($result) ? var_export($result, true) : $result, $reports], true);
}

/** The name of the first shortcut that disagrees with the general path. */
function disagreement(string $name, Closure $direct, array $sources): ?string
{
    $list = implode(', ', $sources);
    $values = eval("return [$list];");
    $expected = outcome(eval("return fn(...\$values) => $name(...\$values);"), $values);
    foreach (['folded' => eval("return fn() => $name($list);"), 'direct' => $direct] as $shortcut => $call) {
        for ($run = 0; $run < RUNS; $run++) {
            if (outcome($call, $values) !== $expected) {
                return $shortcut;
            }
        }
    }
    return null;
}

[$calls, $pattern, $seed] = [(int) ($argv[1] ?? 10), $argv[2] ?? '', (int) ($argv[3] ?? 0)];
$faults = 0;
$names = preg_grep("/$pattern/", declared('/^#\[.*\bPure\b.*\]\s+function (\w+)/m'));
foreach ($names as $name) {
    $random = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar(crc32("$name $seed")));
    for ($number = 0; $number < $calls; $number++) {
        $sources = arguments($random, new ReflectionFunction($name));
        // A huge size would end the request.
        if (preg_match('/repeat|pad|format|split|wrap/', $name) && preg_grep('/PHP_INT|\d{10}|e\d/', $sources)) {
            continue;
        }
        $parameters = implode(', ', array_map(static fn(int $position): string => "\$a$position", array_keys($sources)));
        $shortcut = disagreement($name, eval("return fn($parameters) => $name($parameters);"), $sources);
        if ($shortcut !== null) {
            echo "$name(", implode(', ', $sources), ") differs when $shortcut\n";
            $faults++;
        }
    }
}
echo count($names), " builtins: $faults calls differ\n";
exit($faults === 0 ? 0 : 1);
