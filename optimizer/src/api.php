<?php

/** What an optimizer is written against, and the script that asks it about one call. */

declare(strict_types=1);

namespace Howdah\Compiler;

/** Intercepts the calls of one function at compile time. */
interface Optimizer
{
    /** Returns null to leave the call as it is. */
    public function optimize(Call $call): ?CompiledExpression;
}

/** A compile error at the call's line. */
class CompilerException extends \Exception
{
}

/** What the compiler knows of one argument. */
final readonly class Argument
{
    /** @param ?string $type null, bool, int, float, string, array or object, if that is known */
    public function __construct(
        public int $position,
        public ?string $type,
        public bool $isConstant,
        public mixed $value,
        public bool $isMutable = false,
    ) {
    }
}

/** A call whose arguments are all positional. */
final readonly class Call
{
    /**
     * @param list<Argument> $arguments
     * @param ?string $resultType the declared type of the destination, if the compiler knows of one
     */
    public function __construct(public string $function, public array $arguments, public ?string $resultType)
    {
    }

    /** Whether the destination takes a type as it is, for all that the compiler knows. */
    public function resultAccepts(string $type): bool
    {
        $accepted = explode('|', str_replace('?', 'null|', $this->resultType ?? 'mixed'));
        $wider = ['int' => 'float', 'array' => 'iterable', 'true' => 'bool', 'false' => 'bool'][$type] ?? $type;
        return array_intersect($accepted, ['mixed', $type, $wider]) !== [];
    }

    /**
     * The arguments, to be borrowed.
     *
     * @return list<Argument>
     */
    public function readOnlyArguments(): array
    {
        return $this->arguments;
    }

    /**
     * The arguments, of which a #[Mutable] parameter gets a copy that it may write to.
     *
     * @return list<Argument>
     */
    public function mutableArguments(): array
    {
        $mutable = fn(Argument $of): Argument => new Argument($of->position, $of->type, $of->isConstant, $of->value, true);
        return array_map($mutable, $this->arguments);
    }
}

/** What a call becomes. */
final readonly class CompiledExpression
{
    /** @param list<mixed> $answer */
    private function __construct(public array $answer)
    {
    }

    /** @param null|scalar|array<mixed> $value */
    public static function constant(null|bool|int|float|string|array $value): self
    {
        return new self(['constant', $value]);
    }

    /**
     * A call of one of the extension's native functions, which must be declared to return $type.
     *
     * @param array<mixed> $arguments constants, and any of the call's own in their order
     */
    public static function native(string $type, string $function, array $arguments): self
    {
        $describe = fn(mixed $passed): array => $passed instanceof Argument ? [$passed->position, $passed->isMutable] : [$passed];
        return new self(['native', $type, $function, array_map($describe, array_values($arguments))]);
    }
}

/** Unlike var_export(), it writes only what the compiler takes for a constant. */
function literal(mixed $value): string
{
    $entry = fn(int|string $key, mixed $item): string => literal($key) . ' => ' . literal($item);
    return match (true) {
        is_array($value) => '[' . implode(', ', array_map($entry, array_keys($value), $value)) . ']',
        is_string($value) => "'" . addcslashes($value, "'\\") . "'",
        is_float($value) && is_infinite($value) => $value > 0 ? '1e999' : '-1e999',
        is_float($value) && is_nan($value) => throw new \ValueError('NAN cannot be a constant'),
        $value === null || is_scalar($value) => var_export($value, true),
        default => throw new \TypeError(get_debug_type($value) . ' cannot be a constant'),
    };
}

function answer(string $class, string $source, string $question): string
{
    try {
        eval(substr($source, strlen('<?php')));
        $optimizer = new $class();
        if (!$optimizer instanceof Optimizer) {
            throw new \TypeError("$class must implement " . Optimizer::class);
        }
        return literal($optimizer->optimize(eval("return $question;"))->answer ?? ['decline']);
    } catch (CompilerException $refusal) {
        return literal(['refuse', $refusal->getMessage()]);
    } catch (\Throwable $failure) {
        return literal(['fail', $failure->getMessage()]);
    }
}

// Whatever the optimizer prints is shown only if it never gets to answer.
ob_start();
$answer = answer(...array_slice($argv, 1));
ob_end_clean();
echo "return $answer;";
