<?php

// The builtins that are safe to call with anything, and awkward arguments for them, as source.

declare(strict_types=1);

const CRATES = '{arrays,bcmath,calendar,classes,core,date,filter,hash,iconv,json,math,mbstring,pcre,reflection,spl,strings,tokenizer,uri,variables,zlib}';
/** What reaches beyond the process, ends it, or is slow or endless on purpose. */
const LEFT_OUT = '/file|include|source|whitespace|error_log|mail|sleep|^spl_autoload|^(exit|die|dl|set_time_limit|ini_\w+|crypt|password_hash|hash_pbkdf2|InfiniteIterator)$/i';

const AWKWARD = [
    'int' => ['0', '1', '1', '2', '3', '-1', '-2', '7', '64', '256', '2147483647', '-2147483649', '4294967296', 'PHP_INT_MAX', 'PHP_INT_MAX - 1', 'PHP_INT_MIN', 'PHP_INT_MIN + 1'],
    'float' => ['0.0', '-0.0', '0.5', '-2.5', '1e15', '1e308', '-1e308', '5e-324', '9.3e18', 'INF', '-INF', 'NAN'],
    'bool' => ['true', 'false'],
    'null' => ['null'],
    'string' => [
        "''", "'a'", "'abc abc'", "'0'", "'-1'", "'1e1000'", '"\0"', '"\xff\xc3"', '"é\u{10FFFF}\r\n"', "'z..a\\\\'",
        "'99999999999999999999'", "'%2147483646\$s %.99999f %'", "'%*.*f'", "'a2147483647X9@-1'", "'&#x110000;<a b=\"'",
        "'/(a*)*|\\K/u'", "'//'", "'UTF-8'", "'UTF-16'", "'md5'", "'Sample'", "'value'", "'Y-m-d U z e'", "'P9999999999Y'",
        "'@9223372036854775807'", "'-9999999999999 weekdays'", "str_repeat('ab ', 3000)",
    ],
    'array' => [
        '[]', '[1, 2, 3]', "['b', 'a', '']", "['a' => 1, 5 => null, '' => [2]]", '[PHP_INT_MAX => 1]', '[PHP_INT_MIN => PHP_INT_MIN, PHP_INT_MAX]',
        '[NAN, INF, -0.0]', '[[1, 2], [3], []]', 'recursive()', 'holed()', 'range(0, 99)', '[new Sample, new stdClass]', "[new Meddler, 'b', new Meddler]",
    ],
    'callable' => ['fn() => 1', 'fn() => -1', 'fn($a = 0) => $a', 'fn() => []', 'fn() => throw new Exception', 'function (&$a = 0) { $a = null; }', 'meddle(...)', "'max'"],
    'object' => ['new stdClass', 'new Sample', 'new Meddler', 'new Meddler', 'fn() => 1', 'generator()', 'new ArrayObject([1])', 'Choice::One', 'cyclic()'],
];

/** How to make a working instance of each class whose constructor needs arguments. The first that fits is used. */
const CONSTRUCTOR_ARGUMENTS = [
    'DateTimeZone' => "'Europe/Paris'", 'DateInterval' => "'P1M2DT3S'", 'DateTimeInterface' => "'2024-02-29 12:00 Europe/Paris'",
    'DatePeriod' => "new DateTime('2024-01-31'), new DateInterval('P1M'), 3", 'ArrayObject' => "[1, 'a' => new Meddler]", 'ArrayIterator' => '[1, [2], new Meddler]',
    'SplFixedArray' => '3', 'RegexIterator' => "new RecursiveArrayIterator(['a', ['b']]), '/a/'",
    'CallbackFilterIterator' => 'new RecursiveArrayIterator([1, [2]]), meddle(...)', 'AppendIterator' => '',
    'OuterIterator' => 'new RecursiveArrayIterator([1, [2, 3]])', 'Fiber' => 'fn() => Fiber::suspend()', 'ReflectionEnum' => "'Choice'",
    'ReflectionClass' => 'new Sample', 'ReflectionMethod' => "'Sample', 'method'", 'ReflectionFunction' => "'generator'",
    'ReflectionProperty' => "'Sample', 'value'", 'ReflectionClassConstant' => "'Choice', 'One'", 'ReflectionParameter' => "'strpos', 2",
    'ReflectionGenerator' => 'generator()', 'ReflectionExtension' => "'json'", 'ReflectionConstant' => "'E_ALL'",
];

/** Overrides of the methods that SPL's classes call on themselves. */
const MEDDLING_HOOKS = 'function compare($a, $b): int { return meddle(); } function getHash($a): string { return meddle() . spl_object_id($a); }';

class Sample
{
    public int $unset;
    public mixed $value = 1;

    public function method(int $first = 1): void {}
}

enum Choice: int
{
    case One = 1;
}

function recursive(): array
{
    $array = [1];
    $array[] = &$array;
    return $array;
}

function holed(): array
{
    $array = [1, 2, 3, 4];
    unset($array[0], $array[2]);
    return $array;
}

function cyclic(): object
{
    $object = new Sample();
    return $object->value = $object;
}

/** The name of a subclass with these members. */
function subclass(string $class, string $members): string
{
    $child = 'Child' . crc32($class . $members);
    if (!class_exists($child)) {
        eval("class $child extends $class { $members }");
    }
    return $child;
}

function unconstructed(string $class): object
{
    return new (subclass($class, 'function __construct() {}'))();
}

function meddling(string $class, mixed ...$arguments): object
{
    return new (subclass($class, MEDDLING_HOOKS))(...$arguments);
}

function generator(): Generator
{
    yield 1;
    yield [] => 2;
}

/** Changes the arguments of the call that is running, and once, runs what it has left in `$reentry`. */
function meddle(): int
{
    [$reentry, $GLOBALS['reentry']] = [$GLOBALS['reentry'] ?? null, null];
    $GLOBALS['a0'] = $GLOBALS['a1'] = null;
    $reentry?->__invoke();
    return 1;
}

/** Meddles whenever a builtin gives it the chance. */
class Meddler
{
    public function __toString(): string
    {
        return (string) meddle();
    }

    public function __debugInfo(): array
    {
        return [meddle()];
    }

    public function __serialize(): array
    {
        return [meddle()];
    }

    public function __destruct()
    {
        meddle();
    }
}

/** @return list<string> The first group of each match in the library's declarations. */
function declared(string $pattern): array
{
    $files = glob(__DIR__ . '/../../stdlib/' . CRATES . '/src/{,*/}*.php', GLOB_BRACE);
    preg_match_all($pattern, implode("\n", array_map(file_get_contents(...), $files)), $matches);
    return array_values(preg_grep(LEFT_OUT, $matches[1], PREG_GREP_INVERT));
}

/** @return list<string> */
function classes(): array
{
    static $classes;
    if ($classes === null) {
        $names = declared('/^(?:#\[.*\] )?(?:final |readonly )*class (\w+)/m');
        $is_declared = static fn(string $class): bool => in_array(array_last(explode('\\', $class)), $names, true);
        $classes = array_values(array_filter(get_declared_classes(), $is_declared));
    }
    return $classes;
}

function pick(Random\Randomizer $random, array $choices): mixed
{
    return $choices[$random->getInt(0, count($choices) - 1)];
}

/** An object of a class or interface; now and then, one whose constructor has not run. */
function instance(Random\Randomizer $random, string $type): string
{
    $class = pick($random, array_values(array_filter(classes(), static fn(string $class): bool => is_a($class, $type, true))) ?: ['Sample']);
    $arguments = array_find(CONSTRUCTOR_ARGUMENTS, static fn(string $_, string $base): bool => is_a($class, $base, true));
    $reflection = new ReflectionClass($class);
    return match (true) {
        $class === 'Closure' => pick($random, array_slice(AWKWARD['callable'], 0, -1)),
        $class === 'Generator' => 'generator()',
        $class === 'HashContext' => "hash_init('md5')",
        $class === 'DeflateContext' => 'deflate_init(ZLIB_ENCODING_RAW)',
        $class === 'InflateContext' => 'inflate_init(ZLIB_ENCODING_RAW)',
        !$reflection->isFinal() && $random->getInt(0, 4) === 0 => "unconstructed('$class')",
        !$reflection->isFinal() && $random->getInt(0, 3) === 0 => "meddling('$class', $arguments)",
        $reflection->getConstructor() !== null && $random->getInt(0, 3) === 0
            => "new $class(" . implode(', ', arguments($random, $reflection->getConstructor())) . ')',
        default => "new $class($arguments)",
    };
}

function argument(Random\Randomizer $random, ?ReflectionType $type): string
{
    $names = explode('|', str_replace('?', 'null|', (string) ($type ?? 'mixed')));
    $name = $random->getInt(0, 30) === 0 ? 'mixed' : pick($random, $names);
    $name = match ($name) {
        'mixed' => pick($random, array_keys(AWKWARD)),
        'true', 'false' => 'bool',
        'iterable' => 'array',
        default => $name,
    };
    return isset(AWKWARD[$name]) ? pick($random, AWKWARD[$name]) : instance($random, $name);
}

/** @return list<string> */
function arguments(Random\Randomizer $random, ReflectionFunctionAbstract $function): array
{
    $parameters = $function->getParameters();
    $most = count($parameters) + ($function->isVariadic() ? 2 : 0);
    $count = max($random->getInt(0, $most), $random->getInt($function->getNumberOfRequiredParameters(), $most));
    $arguments = [];
    for ($position = 0; $position < $count; $position++) {
        $arguments[] = argument($random, ($parameters[$position] ?? array_last($parameters))->getType());
    }
    return $arguments;
}
