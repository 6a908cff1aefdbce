<?php

// Compares what the JIT makes of each operator with the interpreter, on pairs of awkward values. The code is specialised on
// plain values of the same types first, so that the awkward ones meet its fast path. Each operand is also tried as a constant.
//
//     howdah -d Jit.Mode=eager smith/builtins/operators.php [PAIRS_OF_EACH [SEED]]

declare(strict_types=1);

require __DIR__ . '/outcome.php';

const OPERANDS = [
    ...AWKWARD['int'], ...AWKWARD['float'], '63', '9007199254740993', '9007199254740992.0', '9223372036854775808.0',
    "''", "'0'", "'a'", "'ab'", "'1'", "'1.0'", "'1e1'", "' 1'", 'null', 'true', 'false', '[]', '[1]', "['a' => null]",
];

/** @return list<string> Expressions of `X` and `Y`. */
function forms(): array
{
    $each = static fn(string $form, string $names): array => array_map(static fn(string $name): string => str_replace('@', $name, $form), explode(' ', $names));
    return [
        ...$each('X @ Y', '+ - * / % ** << >> & | ^ . == != === !== < <= > >= <=> ?? ?: && xor'),
        ...$each('X @ Y ? 1 : 2', '== === != < <= > >='),
        ...$each('!(X @ Y) ? 1 : 2', '== === != < <= > >='),
        ...$each('[$t = X, $t @= Y, $t]', '+ - * / % << >> . |'),
        ...$each('[$t = [X], $t[0] @= Y, $t]', '+ - * / % << >> . |'),
        ...$each('[@X, @Y]', '- + ~ ! (int) (float) (string) (bool) (array)'),
        ...$each('[$t = X, @$t, $t = Y, $t@, $t]', '++ --'),
        ...$each('(fn(@ $v): @ => Y)(X)', 'int float string bool'),
        ...$each('[@(X), @(Y)]', 'abs floor ceil sqrt chr ord strlen count intval is_numeric ctype_digit'),
        ...$each('@(X, Y)', 'min max intdiv fdiv fmod array_key_exists substr'),
        'X[Y]', 'X[Y] ?? 7', 'isset(X[Y])', 'empty(X[Y])', '[$t = [X], $t[Y] = 5, $t]', 'match (X) { Y => 1, 0, 1, 2 => 2, default => 3 }',
    ];
}

function plain_like(mixed $value): mixed
{
    return ['integer' => 1, 'double' => 2.0, 'string' => '35', 'array' => [1, 2]][gettype($value)] ?? $value;
}

function differs(string $form, string $left, string $right): bool
{
    $values = eval("return [$left, $right];");
    foreach ([['$x', '$y'], ["($left)", '$y'], ['$x', "($right)"]] as [$x, $y]) {
        // The same source would be the same function, with its profile.
        $compile = static fn(string $use): Closure => eval('return fn($x, $y) => ' . strtr($form, ['X' => $x, 'Y' => $y]) . "; // $use $left $right");
        // Code that runs once is interpreted.
        $expected = outcome($compile('once'), $values);
        $call = $compile('often');
        for ($run = 0; $run < 2 * RUNS; $run++) {
            $found = outcome($call, $run < RUNS ? array_map(plain_like(...), $values) : $values);
            if ($run >= RUNS && $found !== $expected) {
                return true;
            }
        }
    }
    return false;
}

[$count, $random] = [(int) ($argv[1] ?? 10), new Random\Randomizer(new Random\Engine\Xoshiro256StarStar((int) ($argv[2] ?? 0)))];
$operands = array_unique(OPERANDS);
$pairs = array_merge(...array_map(static fn(string $left): array => array_map(static fn(string $right): array => [$left, $right], $operands), $operands));
$faults = 0;
foreach (forms() as $form) {
    foreach (array_slice($random->shuffleArray($pairs), 0, $count) as [$left, $right]) {
        if (differs($form, $left, $right)) {
            echo strtr($form, ['X' => "($left)", 'Y' => "($right)"]), " differs\n";
            $faults++;
        }
    }
}
echo count(forms()), " forms: $faults cases differ\n";
exit($faults === 0 ? 0 : 1);
