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
    public function getDependencies(): array {}

    #[TentativeReturnType]
    public function info(): void
    {
        $settings = @ini_get_all(strtolower($this->name)) ?: [];
        $title = match ($this->name) {
            'Reflection' => 'Reflection',
            'ctype' => 'ctype functions',
            'tokenizer' => 'Tokenizer Support',
            default => "$this->name support",
        };
        echo "\n$this->name\n\n$title => enabled\n";
        echo $settings ? "\nDirective => Local Value => Master Value\n" : '';
        foreach ($settings as $name => ['local_value' => $local, 'global_value' => $master]) {
            echo $name, ' => ', "$local" === '' ? 'no value' : $local, ' => ', "$master" === '' ? 'no value' : $master, "\n";
        }
    }

    #[Native, TentativeReturnType]
    public function isPersistent(): bool {}

    #[Native, TentativeReturnType]
    public function isTemporary(): bool {}
}
