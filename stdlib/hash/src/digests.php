<?php
// extension: hash

#[Native, Frameless]
function hash(string $algo, string $data, bool $binary = false, array $options = []): string {}

#[Native]
function hash_algos(): array {}

#[Native]
function hash_hmac_algos(): array {}

// Both must be strings. They have no declared type because nothing may be coerced into one.
#[Native]
function hash_equals(
    #[\SensitiveParameter, ShownAs('string')] $known_string,
    #[\SensitiveParameter, ShownAs('string')] $user_string,
): bool {}
