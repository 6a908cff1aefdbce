<?php
// extension: Reflection

#[Native(instance: 'AttributeState'), NotSerializable]
class ReflectionAttribute implements Reflector
{
    public const int IS_INSTANCEOF = 2;

    #[NotAssignable]
    public string $name;

    #[Native]
    public function getName(): string {}

    #[Native]
    public function getTarget(): int {}

    #[Native]
    public function isRepeated(): bool {}

    #[Native]
    public function getArguments(): array {}

    #[Native]
    public function newInstance(): object {}

    #[Native]
    public function __toString(): string {}

    private function __clone(): void {}

    #[Native]
    private function __construct() {}

    #[Native]
    private function __admit(string $method): void {}
}
