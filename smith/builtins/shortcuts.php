<?php

// Compares each #[Pure] or #[Frameless] function, when folded and when called through its direct entry, with its general path.
//
//     howdah -d Jit.Mode=eager smith/builtins/shortcuts.php [CALLS_OF_EACH [PATTERN [SEED]]]

declare(strict_types=1);

require __DIR__ . '/outcome.php';

/** What gives another result each time, whatever the seed. */
const UNREPEATABLE = '/assert|time|date|random|uniqid|memory|spl_object|error_reporting|strtok/';

/** The name of the first shortcut that disagrees with the general path, on the result or on the arguments afterwards. */
function disagreement(ReflectionFunction $function, array $sources): ?string
{
    $constants = implode(', ', $sources);
    $variables = implode(', ', array_map(static fn(int $position): string => "\$a$position", array_keys($sources)));
    $compile = static fn(string $arguments): Closure => eval("return fn($variables) => [$function->name($arguments), $variables];");
    $takes_reference = array_any($function->getParameters(), static fn(ReflectionParameter $parameter): bool => $parameter->isPassedByReference());
    $values = eval("return fn() => [$constants];");
    // Code that runs once is interpreted.
    $expected = outcome($compile($variables), $values());
    foreach (['direct' => $variables] + ($takes_reference ? [] : ['folded' => $constants]) as $shortcut => $arguments) {
        $call = $compile($arguments);
        for ($run = 0; $run < RUNS; $run++) {
            if (outcome($call, $values()) !== $expected) {
                return $shortcut;
            }
        }
    }
    return null;
}

[$calls, $pattern, $seed] = [(int) ($argv[1] ?? 10), $argv[2] ?? '', (int) ($argv[3] ?? 0)];
$faults = 0;
$names = preg_grep("/$pattern/", declared('/^#\[.*\b(?:Pure|Frameless)\b.*\]\s+function (\w+)/m'));
$names = array_filter(preg_grep(UNREPEATABLE, $names, PREG_GREP_INVERT), function_exists(...));
foreach ($names as $name) {
    $random = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar(crc32("$name $seed")));
    for ($number = 0; $number < $calls; $number++) {
        $sources = arguments($random, new ReflectionFunction($name));
        // A huge size would end the request.
        if (preg_match('/repeat|pad|format|split|wrap|range|fill|pack|printf/', $name) && preg_grep('/PHP_INT|\d{10}|e\d/', $sources)) {
            continue;
        }
        $shortcut = disagreement(new ReflectionFunction($name), $sources);
        if ($shortcut !== null) {
            echo "$name(", implode(', ', $sources), ") differs when $shortcut\n";
            $faults++;
        }
    }
}
echo count($names), " builtins: $faults calls differ\n";
exit($faults === 0 ? 0 : 1);
