<?php
// extension: Reflection

#[Native(instance: 'FunctionState'), NotSerializable]
abstract class ReflectionFunctionAbstract implements Reflector
{
    #[NotAssignable] public string $name;

    private function __clone(): void {}

    #[Native, TentativeReturnType]
    public function inNamespace(): bool {}

    #[Native, TentativeReturnType]
    public function isClosure(): bool {}

    #[Native, TentativeReturnType]
    public function isDeprecated(): bool {}

    #[Native, TentativeReturnType]
    public function isInternal(): bool {}

    #[Native, TentativeReturnType]
    public function isUserDefined(): bool {}

    #[Native, TentativeReturnType]
    public function isGenerator(): bool {}

    #[Native, TentativeReturnType]
    public function isVariadic(): bool {}

    #[Native, TentativeReturnType]
    public function isStatic(): bool {}

    #[Native, TentativeReturnType]
    public function getClosureThis(): ?object {}

    #[Native, TentativeReturnType]
    public function getClosureScopeClass(): ?ReflectionClass {}

    #[Native, TentativeReturnType]
    public function getClosureCalledClass(): ?ReflectionClass {}

    #[Native]
    public function getClosureUsedVariables(): array {}

    #[Native, TentativeReturnType]
    public function getDocComment(): string|false {}

    #[Native, TentativeReturnType]
    public function getEndLine(): int|false {}

    #[Native, TentativeReturnType]
    public function getExtension(): ?ReflectionExtension {}

    #[Native, TentativeReturnType]
    public function getExtensionName(): string|false {}

    #[Native, TentativeReturnType]
    public function getFileName(): string|false {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function getNamespaceName(): string {}

    #[Native, TentativeReturnType]
    public function getNumberOfParameters(): int {}

    #[Native, TentativeReturnType]
    public function getNumberOfRequiredParameters(): int {}

    #[Native, TentativeReturnType]
    public function getParameters(): array {}

    #[Native, TentativeReturnType]
    public function getShortName(): string {}

    #[Native, TentativeReturnType]
    public function getStartLine(): int|false {}

    #[Native, TentativeReturnType]
    public function getStaticVariables(): array {}

    #[Native, TentativeReturnType]
    public function returnsReference(): bool {}

    #[Native, TentativeReturnType]
    public function hasReturnType(): bool {}

    #[Native, TentativeReturnType]
    public function getReturnType(): ?ReflectionType {}

    #[Native]
    public function hasTentativeReturnType(): bool {}

    #[Native]
    public function getTentativeReturnType(): ?ReflectionType {}

    #[Native]
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

#[Native(instance: 'FunctionState')]
class ReflectionFunction extends ReflectionFunctionAbstract
{
    public const int IS_DEPRECATED = 2048;

    #[Native]
    public function __construct(Closure|string $function) {}

    #[Native]
    public function __toString(): string {}

    #[Native]
    public function isAnonymous(): bool {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.0', message: 'as ReflectionFunction can no longer be constructed for disabled functions')]
    public function isDisabled(): bool {}

    #[Native, TentativeReturnType]
    public function invoke(#[CollectsNamed] mixed ...$args): mixed {}

    #[Native, TentativeReturnType]
    public function invokeArgs(array $args): mixed {}

    #[Native, TentativeReturnType]
    public function getClosure(): Closure {}
}
