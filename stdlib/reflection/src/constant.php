<?php
// extension: Reflection

#[Native(instance: 'ConstantState'), NotSerializable]
class ReflectionConstant implements Reflector
{
    #[NotAssignable] public string $name;

    #[Native]
    public function __construct(string $name) {}

    #[Native]
    public function getName(): string {}

    #[Native]
    public function getNamespaceName(): string {}

    #[Native]
    public function getShortName(): string {}

    #[Native]
    public function getValue(): mixed {}

    #[Native]
    public function isDeprecated(): bool {}

    #[Native]
    public function getFileName(): string|false {}

    #[Native]
    public function getExtension(): ?ReflectionExtension {}

    #[Native]
    public function getExtensionName(): string|false {}

    #[Native]
    public function __toString(): string {}

    #[Native]
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}
