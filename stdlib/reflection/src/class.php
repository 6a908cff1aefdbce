<?php
// extension: Reflection

#[Native(instance: 'ClassState'), NotSerializable]
class ReflectionClass implements Reflector
{
    public const int IS_IMPLICIT_ABSTRACT = 16;
    public const int IS_EXPLICIT_ABSTRACT = 64;
    public const int IS_FINAL = 32;
    public const int IS_READONLY = 65536;
    public const int SKIP_INITIALIZATION_ON_SERIALIZE = 8;
    public const int SKIP_DESTRUCTOR = 16;

    #[NotAssignable] public string $name;

    private function __clone(): void {}

    #[Native]
    public function __construct(object|string $objectOrClass) {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function isInternal(): bool {}

    #[Native, TentativeReturnType]
    public function isUserDefined(): bool {}

    #[Native, TentativeReturnType]
    public function isAnonymous(): bool {}

    #[Native, TentativeReturnType]
    public function isInstantiable(): bool {}

    #[Native, TentativeReturnType]
    public function isCloneable(): bool {}

    #[Native, TentativeReturnType]
    public function getFileName(): string|false {}

    #[Native, TentativeReturnType]
    public function getStartLine(): int|false {}

    #[Native, TentativeReturnType]
    public function getEndLine(): int|false {}

    #[Native, TentativeReturnType]
    public function getDocComment(): string|false {}

    #[Native, TentativeReturnType]
    public function getConstructor(): ?ReflectionMethod {}

    #[Native, TentativeReturnType]
    public function hasMethod(string $name): bool {}

    #[Native, TentativeReturnType]
    public function getMethod(string $name): ReflectionMethod {}

    #[Native, TentativeReturnType]
    public function getMethods(?int $filter = null): array {}

    #[Native, TentativeReturnType]
    public function hasProperty(string $name): bool {}

    #[Native, TentativeReturnType]
    public function getProperty(string $name): ReflectionProperty {}

    #[Native, TentativeReturnType]
    public function getProperties(?int $filter = null): array {}

    #[Native, TentativeReturnType]
    public function hasConstant(string $name): bool {}

    #[Native, TentativeReturnType]
    public function getConstants(?int $filter = null): array {}

    #[Native, TentativeReturnType]
    public function getReflectionConstants(?int $filter = null): array {}

    #[Native, TentativeReturnType]
    public function getConstant(string $name): mixed {}

    #[Native, TentativeReturnType]
    public function getReflectionConstant(string $name): ReflectionClassConstant|false {}

    #[Native, TentativeReturnType]
    public function getInterfaces(): array {}

    #[Native, TentativeReturnType]
    public function getInterfaceNames(): array {}

    #[Native, TentativeReturnType]
    public function isInterface(): bool {}

    #[Native, TentativeReturnType]
    public function getTraits(): array {}

    #[Native, TentativeReturnType]
    public function getTraitNames(): array {}

    #[Native, TentativeReturnType]
    public function getTraitAliases(): array {}

    #[Native, TentativeReturnType]
    public function isTrait(): bool {}

    #[Native]
    public function isEnum(): bool {}

    #[Native, TentativeReturnType]
    public function isAbstract(): bool {}

    #[Native, TentativeReturnType]
    public function isFinal(): bool {}

    #[Native]
    public function isReadOnly(): bool {}

    #[Native, TentativeReturnType]
    public function getModifiers(): int {}

    #[Native, TentativeReturnType]
    public function isInstance(object $object): bool {}

    #[Native, TentativeReturnType]
    public function newInstance(#[CollectsNamed] mixed ...$args): object {}

    #[Native, TentativeReturnType]
    public function newInstanceWithoutConstructor(): object {}

    #[Native, TentativeReturnType]
    public function newInstanceArgs(array $args = []): ?object {}

    #[Native]
    public function newLazyGhost(callable $initializer, int $options = 0): object {}

    #[Native]
    public function newLazyProxy(callable $factory, int $options = 0): object {}

    #[Native]
    public function resetAsLazyGhost(object $object, callable $initializer, int $options = 0): void {}

    #[Native]
    public function resetAsLazyProxy(object $object, callable $factory, int $options = 0): void {}

    #[Native]
    public function initializeLazyObject(object $object): object {}

    #[Native]
    public function isUninitializedLazyObject(object $object): bool {}

    #[Native]
    public function markLazyObjectAsInitialized(object $object): object {}

    #[Native]
    public function getLazyInitializer(object $object): ?callable {}

    #[Native, TentativeReturnType]
    public function getParentClass(): ReflectionClass|false {}

    #[Native, TentativeReturnType]
    public function isSubclassOf(ReflectionClass|string $class): bool {}

    #[Native, TentativeReturnType]
    public function getStaticProperties(): array {}

    #[Native, TentativeReturnType]
    public function getStaticPropertyValue(string $name, #[Optional] mixed $default): mixed {}

    #[Native, TentativeReturnType]
    public function setStaticPropertyValue(string $name, mixed $value): void {}

    #[Native, TentativeReturnType]
    public function getDefaultProperties(): array {}

    #[Native, TentativeReturnType]
    public function isIterable(): bool {}

    #[Native(alias: 'ReflectionClass::isIterable'), TentativeReturnType]
    public function isIterateable(): bool {}

    #[Native, TentativeReturnType]
    public function implementsInterface(ReflectionClass|string $interface): bool {}

    #[Native, TentativeReturnType]
    public function getExtension(): ?ReflectionExtension {}

    #[Native, TentativeReturnType]
    public function getExtensionName(): string|false {}

    #[Native, TentativeReturnType]
    public function inNamespace(): bool {}

    #[Native, TentativeReturnType]
    public function getNamespaceName(): string {}

    #[Native, TentativeReturnType]
    public function getShortName(): string {}

    #[Native]
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

#[Native(instance: 'ClassState')]
class ReflectionObject extends ReflectionClass
{
    #[Native]
    public function __construct(object $object) {}
}
