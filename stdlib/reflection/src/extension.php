<?php
// extension: Reflection

#[Native(instance: 'ExtensionState'), NotSerializable]
class ReflectionExtension implements Reflector
{
    #[NotAssignable] public string $name;

    private function __clone(): void {}

    #[Native]
    public function __construct(string $name) {}

    #[Native]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function getVersion(): ?string {}

    #[Native, TentativeReturnType]
    public function getFunctions(): array {}

    #[Native, TentativeReturnType]
    public function getConstants(): array {}

    #[TentativeReturnType]
    public function getINIEntries(): array
    {
        return ini_get_all(strtolower($this->getName()), false) ?: [];
    }

    #[Native, TentativeReturnType]
    public function getClasses(): array {}

    #[Native, TentativeReturnType]
    public function getClassNames(): array {}

    #[Native, TentativeReturnType]
    public function isPersistent(): bool {}

    #[Native, TentativeReturnType]
    public function isTemporary(): bool {}
}
