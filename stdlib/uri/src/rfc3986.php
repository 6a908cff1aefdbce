<?php
// extension: uri

namespace Uri\Rfc3986;

#[Native(instance: 'UriState')]
final readonly class Uri
{
    #[Native]
    public static function parse(string $uri, ?Uri $baseUrl = null): ?static {}

    #[Native]
    public function __construct(string $uri, ?Uri $baseUrl = null) {}

    #[Native]
    public function getScheme(): ?string {}

    #[Native]
    public function getRawScheme(): ?string {}

    #[Native]
    public function withScheme(?string $scheme): static {}

    #[Native]
    public function getUserInfo(): ?string {}

    #[Native]
    public function getRawUserInfo(): ?string {}

    #[Native]
    public function withUserInfo(#[\SensitiveParameter] ?string $userinfo): static {}

    #[Native]
    public function getUsername(): ?string {}

    #[Native]
    public function getRawUsername(): ?string {}

    #[Native]
    public function getPassword(): ?string {}

    #[Native]
    public function getRawPassword(): ?string {}

    #[Native]
    public function getHost(): ?string {}

    #[Native]
    public function getRawHost(): ?string {}

    #[Native]
    public function withHost(?string $host): static {}

    #[Native]
    public function getPort(): ?int {}

    #[Native]
    public function withPort(?int $port): static {}

    #[Native]
    public function getPath(): string {}

    #[Native]
    public function getRawPath(): string {}

    #[Native]
    public function withPath(string $path): static {}

    #[Native]
    public function getQuery(): ?string {}

    #[Native]
    public function getRawQuery(): ?string {}

    #[Native]
    public function withQuery(?string $query): static {}

    #[Native]
    public function getFragment(): ?string {}

    #[Native]
    public function getRawFragment(): ?string {}

    #[Native]
    public function withFragment(?string $fragment): static {}

    #[Native]
    public function equals(
        Uri $uri,
        \Uri\UriComparisonMode $comparisonMode = \Uri\UriComparisonMode::ExcludeFragment,
    ): bool {}

    #[Native]
    public function toString(): string {}

    #[Native]
    public function toRawString(): string {}

    #[Native]
    public function resolve(string $uri): static {}

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[Native]
    public function __debugInfo(): array {}
}
