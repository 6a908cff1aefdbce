<?php
// extension: Reflection

#[Native(instance: 'FunctionState')]
class ReflectionMethod extends ReflectionFunctionAbstract
{
    public const int IS_STATIC = 16;
    public const int IS_PUBLIC = 1;
    public const int IS_PROTECTED = 2;
    public const int IS_PRIVATE = 4;
    public const int IS_ABSTRACT = 64;
    public const int IS_FINAL = 32;

    #[NotAssignable] public string $class;

    #[Native]
    public function __construct(object|string $objectOrMethod, ?string $method = null) {}

    #[Native]
    public static function createFromMethodName(string $method): static {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function isPublic(): bool {}

    #[Native, TentativeReturnType]
    public function isPrivate(): bool {}

    #[Native, TentativeReturnType]
    public function isProtected(): bool {}

    #[Native, TentativeReturnType]
    public function isAbstract(): bool {}

    #[Native, TentativeReturnType]
    public function isFinal(): bool {}

    #[Native, TentativeReturnType]
    public function isConstructor(): bool {}

    #[Native, TentativeReturnType]
    public function isDestructor(): bool {}

    #[Native, TentativeReturnType]
    public function getClosure(?object $object = null): Closure {}

    #[Native, TentativeReturnType]
    public function getModifiers(): int {}

    #[Native, TentativeReturnType]
    public function invoke(?object $object, #[CollectsNamed] mixed ...$args): mixed {}

    #[Native, TentativeReturnType]
    public function invokeArgs(?object $object, array $args): mixed {}

    #[Native]
    private function __admit(string $method): void {}

    #[Native, TentativeReturnType]
    public function getDeclaringClass(): ReflectionClass {}

    #[Native, TentativeReturnType]
    public function getPrototype(): ReflectionMethod {}

    #[Native]
    public function hasPrototype(): bool {}

    #[TentativeReturnType]
    #[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
    public function setAccessible(bool $accessible): void {}
}
