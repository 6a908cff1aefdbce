<?php
// extension: Reflection

#[Native(instance: 'GeneratorState'), NotSerializable]
final class ReflectionGenerator
{
    #[Native]
    public function __construct(Generator $generator) {}

    #[Native]
    public function getExecutingLine(): int {}

    #[Native]
    public function getExecutingFile(): string {}

    #[Native]
    public function getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array {}

    #[Native]
    public function getFunction(): ReflectionFunctionAbstract {}

    #[Native]
    public function getThis(): ?object {}

    #[Native]
    public function getExecutingGenerator(): Generator {}

    #[Native]
    public function isClosed(): bool {}
}
