<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class ResourceBundle implements IteratorAggregate, Countable
{
    #[Native] public function __construct(?string $locale, ?string $bundle, bool $fallback = true) {}
    #[Native, TentativeReturnType]
    public static function create(?string $locale, ?string $bundle, bool $fallback = true): ?ResourceBundle {}
    #[Native, TentativeReturnType]
    public function get(string|int $index, bool $fallback = true): ResourceBundle|array|string|int|null {}
    #[Native, TentativeReturnType] public function count(): int {}
    #[Native, TentativeReturnType] public static function getLocales(string $bundle): array|false {}
    #[Native, TentativeReturnType] public function getErrorCode(): int {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string {}
    #[Native] public function getIterator(): Iterator {}
    #[Native] private function __offsetGet(mixed $index): mixed {}
}

#[Native(alias: 'ResourceBundle::create')]
function resourcebundle_create(?string $locale, ?string $bundle, bool $fallback = true): ?ResourceBundle {}
#[Native(alias: 'ResourceBundle::get')]
function resourcebundle_get(
    ResourceBundle $bundle,
    string|int $index,
    bool $fallback = true,
): ResourceBundle|array|string|int|null {}
#[Native(alias: 'ResourceBundle::count')] function resourcebundle_count(ResourceBundle $bundle): int {}
#[Native(alias: 'ResourceBundle::getLocales')] function resourcebundle_locales(string $bundle): array|false {}
#[Native(alias: 'ResourceBundle::getErrorCode')] function resourcebundle_get_error_code(ResourceBundle $bundle): int {}
#[Native(alias: 'ResourceBundle::getErrorMessage')]
function resourcebundle_get_error_message(ResourceBundle $bundle): string {}
