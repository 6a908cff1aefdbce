<?php
// extension: Reflection

#[Native(instance: 'ReferenceState'), NotSerializable]
final class ReflectionReference
{
    #[Native]
    public static function fromArrayElement(array $array, string|int $key): ?ReflectionReference {}

    #[Native]
    public function getId(): string {}

    private function __clone(): void {}

    private function __construct() {}
}
