<?php
// extension: Reflection

#[Native(instance: 'ParameterState'), NotSerializable]
class ReflectionParameter implements Reflector
{
    #[NotAssignable] public string $name;

    private function __clone(): void {}

    #[Native]
    public function __construct($function, string|int $param) {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function isPassedByReference(): bool {}

    #[Native, TentativeReturnType]
    public function canBePassedByValue(): bool {}

    #[Native, TentativeReturnType]
    public function getDeclaringFunction(): ReflectionFunctionAbstract {}

    #[Native, TentativeReturnType]
    public function getDeclaringClass(): ?ReflectionClass {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    public function getClass(): ?ReflectionClass {}

    #[Native, TentativeReturnType]
    public function hasType(): bool {}

    #[Native, TentativeReturnType]
    public function getType(): ?ReflectionType {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    public function isArray(): bool {}

    #[Native, TentativeReturnType]
    #[\Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    public function isCallable(): bool {}

    #[Native, TentativeReturnType]
    public function allowsNull(): bool {}

    #[Native, TentativeReturnType]
    public function getPosition(): int {}

    #[Native, TentativeReturnType]
    public function isOptional(): bool {}

    #[Native, TentativeReturnType]
    public function isDefaultValueAvailable(): bool {}

    #[Native, TentativeReturnType]
    public function getDefaultValue(): mixed {}

    #[Native, TentativeReturnType]
    public function isDefaultValueConstant(): bool {}

    #[Native, TentativeReturnType]
    public function getDefaultValueConstantName(): ?string {}

    #[Native, TentativeReturnType]
    public function isVariadic(): bool {}

    #[Native]
    public function isPromoted(): bool {}

    #[Native]
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}
