<?php
// extension: Reflection

#[Native(instance: 'PropertyState'), NotSerializable]
class ReflectionProperty implements Reflector
{
    public const int IS_STATIC = 16;
    public const int IS_READONLY = 128;
    public const int IS_PUBLIC = 1;
    public const int IS_PROTECTED = 2;
    public const int IS_PRIVATE = 4;
    public const int IS_ABSTRACT = 64;
    public const int IS_PROTECTED_SET = 2048;
    public const int IS_PRIVATE_SET = 4096;
    public const int IS_VIRTUAL = 512;
    public const int IS_FINAL = 32;

    #[NotAssignable] public string $name;
    #[NotAssignable] public string $class;

    private function __clone(): void {}

    #[Native]
    public function __construct(object|string $class, string $property) {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native]
    public function getMangledName(): string {}

    #[Native, TentativeReturnType]
    public function getValue(?object $object = null): mixed {}

    #[Native, TentativeReturnType]
    public function setValue(mixed $objectOrValue, #[Optional] mixed $value): void {}

    #[Native]
    public function getRawValue(object $object): mixed {}

    #[Native]
    public function setRawValue(object $object, mixed $value): void {}

    #[Native]
    public function setRawValueWithoutLazyInitialization(object $object, mixed $value): void {}

    #[Native]
    public function skipLazyInitialization(object $object): void {}

    #[Native]
    public function isLazy(object $object): bool {}

    #[Native, TentativeReturnType]
    public function isInitialized(?object $object = null): bool {}

    #[Native, TentativeReturnType]
    public function isPublic(): bool {}

    #[Native, TentativeReturnType]
    public function isPrivate(): bool {}

    #[Native, TentativeReturnType]
    public function isProtected(): bool {}

    #[Native]
    public function isPrivateSet(): bool {}

    #[Native]
    public function isProtectedSet(): bool {}

    #[Native, TentativeReturnType]
    public function isStatic(): bool {}

    #[Native]
    public function isReadOnly(): bool {}

    #[Native, TentativeReturnType]
    public function isDefault(): bool {}

    #[Native]
    public function isDynamic(): bool {}

    #[Native]
    public function isAbstract(): bool {}

    #[Native]
    public function isVirtual(): bool {}

    #[Native]
    public function isPromoted(): bool {}

    #[Native, TentativeReturnType]
    public function getModifiers(): int {}

    #[Native, TentativeReturnType]
    public function getDeclaringClass(): ReflectionClass {}

    #[Native, TentativeReturnType]
    public function getDocComment(): string|false {}

    #[TentativeReturnType]
    #[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
    public function setAccessible(bool $accessible): void {}

    #[Native, TentativeReturnType]
    public function getType(): ?ReflectionType {}

    #[Native]
    public function getSettableType(): ?ReflectionType {}

    #[Native, TentativeReturnType]
    public function hasType(): bool {}

    #[Native]
    public function hasDefaultValue(): bool {}

    #[Native, TentativeReturnType]
    public function getDefaultValue(): mixed {}

    #[Native]
    public function getAttributes(?string $name = null, int $flags = 0): array {}

    #[Native]
    public function hasHooks(): bool {}

    #[Native]
    public function getHooks(): array {}

    #[Native]
    public function hasHook(PropertyHookType $type): bool {}

    #[Native]
    public function getHook(PropertyHookType $type): ?ReflectionMethod {}

    #[Native]
    public function isFinal(): bool {}
}

enum PropertyHookType: string
{
    case Get = 'get';
    case Set = 'set';
}
