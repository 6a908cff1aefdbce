<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class Collator
{
    public const int DEFAULT_VALUE = -1;
    public const int PRIMARY = 0;
    public const int SECONDARY = 1;
    public const int TERTIARY = 2;
    public const int DEFAULT_STRENGTH = 2;
    public const int QUATERNARY = 3;
    public const int IDENTICAL = 15;
    public const int OFF = 16;
    public const int ON = 17;
    public const int SHIFTED = 20;
    public const int NON_IGNORABLE = 21;
    public const int LOWER_FIRST = 24;
    public const int UPPER_FIRST = 25;
    public const int FRENCH_COLLATION = 0;
    public const int ALTERNATE_HANDLING = 1;
    public const int CASE_FIRST = 2;
    public const int CASE_LEVEL = 3;
    public const int NORMALIZATION_MODE = 4;
    public const int STRENGTH = 5;
    public const int HIRAGANA_QUATERNARY_MODE = 6;
    public const int NUMERIC_COLLATION = 7;
    public const int SORT_REGULAR = 0;
    public const int SORT_STRING = 1;
    public const int SORT_NUMERIC = 2;

    #[Native] public function __construct(string $locale) {}
    #[Native, TentativeReturnType] public static function create(string $locale): ?Collator {}
    #[Native, TentativeReturnType] public function compare(string $string1, string $string2): int|false {}
    #[Native, TentativeReturnType] public function sort(array &$array, int $flags = Collator::SORT_REGULAR): bool {}
    #[Native, TentativeReturnType] public function sortWithSortKeys(array &$array): bool {}
    #[Native, TentativeReturnType] public function asort(array &$array, int $flags = Collator::SORT_REGULAR): bool {}
    #[Native, TentativeReturnType] public function getAttribute(int $attribute): int|false {}
    #[Native, TentativeReturnType] public function setAttribute(int $attribute, int $value): bool {}
    #[Native, TentativeReturnType] public function getStrength(): int {}
    #[Native, TentativeReturnType] public function setStrength(int $strength): true {}
    #[Native, TentativeReturnType] public function getLocale(int $type): string|false {}
    #[Native, TentativeReturnType] public function getErrorCode(): int|false {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string|false {}
    #[Native, TentativeReturnType] public function getSortKey(string $string): string|false {}
}

#[Native(alias: 'Collator::create')] function collator_create(string $locale): ?Collator {}
#[Native(alias: 'Collator::compare')]
function collator_compare(Collator $object, string $string1, string $string2): int|false {}
#[Native(alias: 'Collator::getAttribute')]
function collator_get_attribute(Collator $object, int $attribute): int|false {}
#[Native(alias: 'Collator::setAttribute')]
function collator_set_attribute(Collator $object, int $attribute, int $value): bool {}
#[Native(alias: 'Collator::getStrength')] function collator_get_strength(Collator $object): int {}
#[Native(alias: 'Collator::setStrength')] function collator_set_strength(Collator $object, int $strength): true {}
#[Native(alias: 'Collator::sort')]
function collator_sort(Collator $object, array &$array, int $flags = Collator::SORT_REGULAR): bool {}
#[Native(alias: 'Collator::sortWithSortKeys')]
function collator_sort_with_sort_keys(Collator $object, array &$array): bool {}
#[Native(alias: 'Collator::asort')]
function collator_asort(Collator $object, array &$array, int $flags = Collator::SORT_REGULAR): bool {}
#[Native(alias: 'Collator::getLocale')] function collator_get_locale(Collator $object, int $type): string|false {}
#[Native(alias: 'Collator::getErrorCode')] function collator_get_error_code(Collator $object): int|false {}
#[Native(alias: 'Collator::getErrorMessage')] function collator_get_error_message(Collator $object): string|false {}
#[Native(alias: 'Collator::getSortKey')]
function collator_get_sort_key(Collator $object, string $string): string|false {}
