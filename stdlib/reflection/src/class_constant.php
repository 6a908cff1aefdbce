<?php
// extension: Reflection

#[Native(instance: 'ClassConstantState'), NotSerializable]
class ReflectionClassConstant implements Reflector
{
    public const int IS_PUBLIC = 1;
    public const int IS_PROTECTED = 2;
    public const int IS_PRIVATE = 4;
    public const int IS_FINAL = 32;

    #[NotAssignable] public string $name;
    #[NotAssignable] public string $class;

    private function __clone(): void {}

    #[Native]
    public function __construct(object|string $class, string $constant) {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function getValue(): mixed {}

    #[Native, TentativeReturnType]
    public function isPublic(): bool {}

    #[Native, TentativeReturnType]
    public function isPrivate(): bool {}

    #[Native, TentativeReturnType]
    public function isProtected(): bool {}

    #[Native]
    public function isFinal(): bool {}

    #[Native, TentativeReturnType]
    public function getModifiers(): int {}

    #[Native, TentativeReturnType]
    public function getDeclaringClass(): ReflectionClass {}

    #[Native, TentativeReturnType]
    public function getDocComment(): string|false {}

    #[Native]
    public function getAttributes(?string $name = null, int $flags = 0): array {}

    #[Native]
    public function isEnumCase(): bool {}

    #[Native]
    public function isDeprecated(): bool {}

    #[Native]
    public function hasType(): bool {}

    #[Native]
    public function getType(): ?ReflectionType {}
}
