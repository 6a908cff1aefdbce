<?php
// extension: hash

#[Native]
function hash(string $algo, string $data, bool $binary = false, array $options = []): string {}

#[Native]
function hash_algos(): array {}

#[Native]
function hash_hmac_algos(): array {}

#[Native]
function hash_equals(#[\SensitiveParameter] string $known_string, #[\SensitiveParameter] string $user_string): bool {}
