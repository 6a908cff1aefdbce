<?php
// extension: random

namespace Random\Engine;

use Random\{CryptoSafeEngine, Engine};

#[Native(instance: 'Twister')]
final class Mt19937 implements Engine
{
    #[Native] public function __construct(?int $seed = null, int $mode = \MT_RAND_MT19937) {}
    #[Native] public function generate(): string {}
    #[Native] public function __serialize(): array {}
    #[Native] public function __unserialize(array $data): void {}
    public function __debugInfo(): array { return ['__states' => $this->__serialize()[1]]; }
}

#[Native(instance: 'Pcg')]
final class PcgOneseq128XslRr64 implements Engine
{
    #[Native] public function __construct(string|int|null $seed = null) {}
    #[Native] public function generate(): string {}
    #[Native] public function jump(int $advance): void {}
    #[Native] public function __serialize(): array {}
    #[Native] public function __unserialize(array $data): void {}
    public function __debugInfo(): array { return ['__states' => $this->__serialize()[1]]; }
}

#[Native(instance: 'Xoshiro')]
final class Xoshiro256StarStar implements Engine
{
    #[Native] public function __construct(string|int|null $seed = null) {}
    #[Native] public function generate(): string {}
    #[Native] public function jump(): void {}
    #[Native] public function jumpLong(): void {}
    #[Native] public function __serialize(): array {}
    #[Native] public function __unserialize(array $data): void {}
    public function __debugInfo(): array { return ['__states' => $this->__serialize()[1]]; }
}

#[Native(instance: 'SystemEngine'), \NotSerializable]
final class Secure implements CryptoSafeEngine
{
    #[Native] public function generate(): string {}
}
