<?php
// extension: hash

const HASH_HMAC = 1;

#[Native]
function hash_init(
    string $algo,
    int $flags = 0,
    #[\SensitiveParameter] string $key = "",
    array $options = [],
): HashContext {}

#[Native]
function hash_update(HashContext $context, string $data): true {}

#[Native]
function hash_final(HashContext $context, bool $binary = false): string {}

#[Native]
function hash_copy(HashContext $context): HashContext {}

#[Native(instance: 'Progress')]
final class HashContext
{
    private function __construct()
    {
        throw new Exception('Illegal call to private/final constructor');
    }

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[Native]
    public function __debugInfo(): array {}
}
