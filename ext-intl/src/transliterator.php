<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class Transliterator
{
    public const int FORWARD = 0;
    public const int REVERSE = 1;
    public readonly string $id;

    final private function __construct() {}
    #[Native, TentativeReturnType]
    public static function create(string $id, int $direction = Transliterator::FORWARD): ?Transliterator {}
    #[Native, TentativeReturnType]
    public static function createFromRules(string $rules, int $direction = Transliterator::FORWARD): ?Transliterator {}
    #[Native, TentativeReturnType] public function createInverse(): ?Transliterator {}
    #[Native, TentativeReturnType] public static function listIDs(): array|false {}
    #[Native, TentativeReturnType]
    public function transliterate(string $string, int $start = 0, int $end = -1): string|false {}
    #[Native, TentativeReturnType] public function getErrorCode(): int {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string {}
}

#[Native(alias: 'Transliterator::create')]
function transliterator_create(string $id, int $direction = Transliterator::FORWARD): ?Transliterator {}
#[Native(alias: 'Transliterator::createFromRules')]
function transliterator_create_from_rules(string $rules, int $direction = Transliterator::FORWARD): ?Transliterator {}
#[Native(alias: 'Transliterator::listIDs')] function transliterator_list_ids(): array|false {}
#[Native(alias: 'Transliterator::createInverse')]
function transliterator_create_inverse(Transliterator $transliterator): ?Transliterator {}
#[Native]
function transliterator_transliterate(
    Transliterator|string $transliterator,
    string $string,
    int $start = 0,
    int $end = -1,
): string|false {}
#[Native(alias: 'Transliterator::getErrorCode')]
function transliterator_get_error_code(Transliterator $transliterator): int {}
#[Native(alias: 'Transliterator::getErrorMessage')]
function transliterator_get_error_message(Transliterator $transliterator): string {}
