<?php
// extension: Reflection

#[Native(instance: 'TypeState'), NotSerializable]
abstract class ReflectionType
{
    private function __clone(): void {}

    #[Native, TentativeReturnType]
    public function allowsNull(): bool {}

    #[Native]
    public function __toString(): string {}
}

#[Native(instance: 'TypeState')]
class ReflectionNamedType extends ReflectionType
{
    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function isBuiltin(): bool {}
}

#[Native(instance: 'TypeState')]
class ReflectionUnionType extends ReflectionType
{
    #[Native]
    public function getTypes(): array {}
}

#[Native(instance: 'TypeState')]
class ReflectionIntersectionType extends ReflectionType
{
    #[Native]
    public function getTypes(): array {}
}
