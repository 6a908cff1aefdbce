<?php
// extension: uri

namespace Uri\WhatWg;

#[Native(instance: 'UrlState')]
final readonly class Url
{
    #[Native]
    public static function parse(string $uri, ?Url $baseUrl = null, &$errors = null): ?static {}

    #[Native]
    public function __construct(string $uri, ?Url $baseUrl = null, &$softErrors = null) {}

    #[Native]
    public function getScheme(): string {}

    #[Native]
    public function withScheme(string $scheme): static {}

    #[Native]
    public function getUsername(): ?string {}

    #[Native]
    public function withUsername(?string $username): static {}

    #[Native]
    public function getPassword(): ?string {}

    #[Native]
    public function withPassword(#[\SensitiveParameter] ?string $password): static {}

    #[Native]
    public function getAsciiHost(): ?string {}

    #[Native]
    public function getUnicodeHost(): ?string {}

    #[Native]
    public function withHost(?string $host): static {}

    #[Native]
    public function getPort(): ?int {}

    #[Native]
    public function withPort(?int $port): static {}

    #[Native]
    public function getPath(): string {}

    #[Native]
    public function withPath(string $path): static {}

    #[Native]
    public function getQuery(): ?string {}

    #[Native]
    public function withQuery(?string $query): static {}

    #[Native]
    public function getFragment(): ?string {}

    #[Native]
    public function withFragment(?string $fragment): static {}

    #[Native]
    public function equals(
        Url $url,
        \Uri\UriComparisonMode $comparisonMode = \Uri\UriComparisonMode::ExcludeFragment,
    ): bool {}

    #[Native]
    public function toAsciiString(): string {}

    #[Native]
    public function toUnicodeString(): string {}

    #[Native]
    public function resolve(string $uri, &$softErrors = null): static {}

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[Native]
    public function __debugInfo(): array {}
}
