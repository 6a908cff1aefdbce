<?php

// Compares the builtins of two PHP binaries by Reflection, and prints each that the second lacks or declares otherwise.
// Usage: php .ci/signatures.php REFERENCE CANDIDATE EXTENSION...

declare(strict_types=1);

namespace Howdah\Signatures;

use ReflectionClass;
use ReflectionClassConstant;
use ReflectionExtension;
use ReflectionFunction;
use ReflectionFunctionAbstract;
use ReflectionMethod;
use ReflectionParameter;
use ReflectionProperty;

/** Constants whose values describe a build, so that only their types are compared. */
const BUILD_FACTS = '/VERSION|^PHP_(BINARY|BUILD_\w+|\w*DIR|PREFIX|CONFIG_FILE_PATH)$|^PEAR_|^DEFAULT_INCLUDE_PATH$|^STD/';

function literal(mixed $value): string
{
    return is_resource($value) ? 'resource' : preg_replace('/\s+/', ' ', var_export($value, true)) ?? '';
}

function describe_parameter(ReflectionParameter $parameter): string
{
    $passing = match (true) {
        !$parameter->isPassedByReference() => '',
        $parameter->canBePassedByValue() => '&?',
        default => '&',
    };
    $default = match (true) {
        $parameter->isVariadic() => '...',
        !$parameter->isOptional() => '',
        !$parameter->isDefaultValueAvailable() => ' = UNKNOWN',
        default => ' = ' . ($parameter->getDefaultValueConstantName() ?? literal($parameter->getDefaultValue())),
    };
    return ltrim((string) $parameter->getType() . " {$passing}\${$parameter->name}{$default}");
}

function describe_function(ReflectionFunctionAbstract $function): string
{
    $parameters = implode(', ', array_map(describe_parameter(...), $function->getParameters()));
    $result = $function->hasTentativeReturnType()
        ? 'tentative ' . (string) $function->getTentativeReturnType()
        : (string) $function->getReturnType();
    return "({$parameters}): {$result}" . ($function->isDeprecated() ? ' deprecated' : '');
}

function describe_member(ReflectionMethod|ReflectionProperty|ReflectionClassConstant $member): string
{
    return implode(' ', \Reflection::getModifierNames($member->getModifiers())) . ' ' . match (true) {
        $member instanceof ReflectionMethod => describe_function($member),
        $member instanceof ReflectionProperty => (string) $member->getType(),
        default => (string) $member->getType()
            . ' = '
            . literal($member->getValue())
            . ($member->isDeprecated() ? ' deprecated' : ''),
    };
}

/**
 * @param ReflectionClass<object> $class
 * @return iterable<string, string>
 */
function describe_class(ReflectionClass $class): iterable
{
    $interfaces = $class->getInterfaceNames();
    sort($interfaces);
    $parent = $class->getParentClass();
    yield $class->name => implode(' ', [
        ...\Reflection::getModifierNames($class->getModifiers()),
        $parent === false ? '' : "extends {$parent->name}",
        ...$interfaces,
    ]);
    foreach ([...$class->getReflectionConstants(), ...$class->getProperties(), ...$class->getMethods()] as $member) {
        if ($member->class !== $class->name) {
            continue;
        }
        $name = match (true) {
            $member instanceof ReflectionMethod => "{$member->name}()",
            $member instanceof ReflectionProperty => "\${$member->name}",
            default => $member->name,
        };
        yield "{$class->name}::{$name}" => describe_member($member);
    }
}

/** @return iterable<string, string> */
function describe_extension(ReflectionExtension $extension): iterable
{
    foreach (array_keys($extension->getFunctions()) as $name) {
        yield "{$name}()" => describe_function(new ReflectionFunction($name));
    }
    foreach ($extension->getClasses() as $class) {
        yield from describe_class($class);
    }
    foreach ($extension->getConstants() as $name => $value) {
        yield $name => preg_match(BUILD_FACTS, $name) === 1 ? get_debug_type($value) : literal($value);
    }
    foreach ($extension->getINIEntries() as $name => $value) {
        yield "ini {$name}" => literal($value);
    }
}

/**
 * What `$binary` declares in these extensions: for each name, its extension and its description.
 *
 * @param list<string> $extensions
 * @return array<string, array{string, string}>
 */
function declarations_of(string $binary, array $extensions): array
{
    $command = [$binary, '-n', '-d', 'error_reporting=1', __FILE__, '--describe', ...$extensions];
    $output = (string) shell_exec(implode(' ', array_map(escapeshellarg(...), $command)));
    /** @var array<string, array{string, string}> */
    return json_decode($output, associative: true, flags: JSON_THROW_ON_ERROR);
}

/** @param list<string> $extensions */
function print_declarations(array $extensions): int
{
    $declarations = [];
    foreach (array_filter($extensions, extension_loaded(...)) as $extension) {
        foreach (describe_extension(new ReflectionExtension($extension)) as $name => $description) {
            $declarations[$name] = [$extension, $description];
        }
    }
    echo json_encode($declarations, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE);
    return 0;
}

/** @param list<string> $extensions */
function print_differences(string $reference, string $candidate, array $extensions): int
{
    $found = declarations_of($candidate, $extensions);
    $status = 0;
    foreach (declarations_of($reference, $extensions) as $name => [$extension, $expected]) {
        $class = strstr($name, '::', before_needle: true);
        if (($found[$name] ?? null) === [$extension, $expected] || $class !== false && !array_key_exists($class, $found)) {
            continue;
        }
        echo match (true) {
            !array_key_exists($name, $found) => "{$extension}: missing {$name}\n",
            $found[$name][0] !== $extension => "{$extension}: {$name} is in {$found[$name][0]}\n",
            default => "{$extension}: differs {$name}\n    - {$expected}\n    + {$found[$name][1]}\n",
        };
        $status = 1;
    }
    return $status;
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (($arguments[0] ?? null) === '--describe') {
        return print_declarations(array_slice($arguments, 1));
    }
    if (count($arguments) < 3) {
        fwrite(STDERR, "usage: signatures.php REFERENCE CANDIDATE EXTENSION...\n");
        return 2;
    }
    return print_differences($arguments[0], $arguments[1], array_slice($arguments, 2));
}

exit(main(array_slice($argv, 1)));
