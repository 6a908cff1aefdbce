<?php
// extension: Reflection

#[Native(instance: 'FiberState'), NotSerializable]
final class ReflectionFiber
{
    #[Native]
    public function __construct(Fiber $fiber) {}

    #[Native]
    public function getFiber(): Fiber {}

    #[Native]
    public function getExecutingFile(): ?string {}

    #[Native]
    public function getExecutingLine(): ?int {}

    #[Native]
    public function getCallable(): callable {}

    #[Native]
    public function getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array {}
}
