<?php
// extension: Reflection

#[Native(instance: 'ClassState')]
class ReflectionEnum extends ReflectionClass
{
    #[Native]
    public function __construct(object|string $objectOrClass) {}

    #[Native]
    public function hasCase(string $name): bool {}

    #[Native]
    public function getCase(string $name): ReflectionEnumUnitCase {}

    #[Native]
    public function getCases(): array {}

    #[Native]
    public function isBacked(): bool {}

    #[Native]
    public function getBackingType(): ?ReflectionNamedType {}
}

#[Native(instance: 'ClassConstantState')]
class ReflectionEnumUnitCase extends ReflectionClassConstant
{
    #[Native]
    public function __construct(object|string $class, string $constant) {}

    #[Native]
    public function getEnum(): ReflectionEnum {}

    #[Native]
    public function getValue(): UnitEnum {}
}

#[Native(instance: 'ClassConstantState')]
class ReflectionEnumBackedCase extends ReflectionEnumUnitCase
{
    #[Native]
    public function __construct(object|string $class, string $constant) {}

    #[Native]
    public function getBackingValue(): string|int {}
}
