<?php
// extension: intl

const INTL_MAX_LOCALE_LEN = 156;
const ULOC_ACTUAL_LOCALE = 0;
const ULOC_VALID_LOCALE = 1;

class Locale
{
    public const int ACTUAL_LOCALE = 0;
    public const int VALID_LOCALE = 1;
    public const null DEFAULT_LOCALE = null;
    public const string LANG_TAG = 'language';
    public const string EXTLANG_TAG = 'extlang';
    public const string SCRIPT_TAG = 'script';
    public const string REGION_TAG = 'region';
    public const string VARIANT_TAG = 'variant';
    public const string GRANDFATHERED_LANG_TAG = 'grandfathered';
    public const string PRIVATE_TAG = 'private';

    #[Native, TentativeReturnType] public static function getDefault(): string {}
    #[Native, TentativeReturnType] public static function setDefault(string $locale): true {}
    #[Native, TentativeReturnType] public static function getPrimaryLanguage(string $locale): ?string {}
    #[Native, TentativeReturnType] public static function getScript(string $locale): ?string {}
    #[Native, TentativeReturnType] public static function getRegion(string $locale): ?string {}
    #[Native, TentativeReturnType] public static function getKeywords(string $locale): array|false|null {}
    #[Native, TentativeReturnType]
    public static function getDisplayScript(string $locale, ?string $displayLocale = null): string|false {}
    #[Native, TentativeReturnType]
    public static function getDisplayRegion(string $locale, ?string $displayLocale = null): string|false {}
    #[Native, TentativeReturnType]
    public static function getDisplayName(string $locale, ?string $displayLocale = null): string|false {}
    #[Native, TentativeReturnType]
    public static function getDisplayLanguage(string $locale, ?string $displayLocale = null): string|false {}
    #[Native, TentativeReturnType]
    public static function getDisplayVariant(string $locale, ?string $displayLocale = null): string|false {}
    #[Native, TentativeReturnType] public static function composeLocale(array $subtags): string|false {}
    #[Native, TentativeReturnType] public static function parseLocale(string $locale): ?array {}
    #[Native, TentativeReturnType] public static function getAllVariants(string $locale): ?array {}
    #[Native, TentativeReturnType]
    public static function filterMatches(string $languageTag, string $locale, bool $canonicalize = false): ?bool {}
    #[Native, TentativeReturnType]
    public static function lookup(
        array $languageTag,
        string $locale,
        bool $canonicalize = false,
        ?string $defaultLocale = null,
    ): ?string {}
    #[Native, TentativeReturnType] public static function canonicalize(string $locale): ?string {}
    #[Native, TentativeReturnType] public static function acceptFromHttp(string $header): string|false {}
    #[Native] public static function isRightToLeft(string $locale): bool {}
    #[Native] public static function addLikelySubtags(string $locale): string|false {}
    #[Native] public static function minimizeSubtags(string $locale): string|false {}
}

#[Native(alias: 'Locale::getDefault')] function locale_get_default(): string {}
#[Native(alias: 'Locale::setDefault')] function locale_set_default(string $locale): true {}
#[Native(alias: 'Locale::getPrimaryLanguage')] function locale_get_primary_language(string $locale): ?string {}
#[Native(alias: 'Locale::getScript')] function locale_get_script(string $locale): ?string {}
#[Native(alias: 'Locale::getRegion')] function locale_get_region(string $locale): ?string {}
#[Native(alias: 'Locale::getKeywords')] function locale_get_keywords(string $locale): array|false|null {}
#[Native(alias: 'Locale::getDisplayScript')]
function locale_get_display_script(string $locale, ?string $displayLocale = null): string|false {}
#[Native(alias: 'Locale::getDisplayRegion')]
function locale_get_display_region(string $locale, ?string $displayLocale = null): string|false {}
#[Native(alias: 'Locale::getDisplayName')]
function locale_get_display_name(string $locale, ?string $displayLocale = null): string|false {}
#[Native(alias: 'Locale::getDisplayLanguage')]
function locale_get_display_language(string $locale, ?string $displayLocale = null): string|false {}
#[Native(alias: 'Locale::getDisplayVariant')]
function locale_get_display_variant(string $locale, ?string $displayLocale = null): string|false {}
#[Native(alias: 'Locale::composeLocale')] function locale_compose(array $subtags): string|false {}
#[Native(alias: 'Locale::parseLocale')] function locale_parse(string $locale): ?array {}
#[Native(alias: 'Locale::getAllVariants')] function locale_get_all_variants(string $locale): ?array {}
#[Native(alias: 'Locale::filterMatches')]
function locale_filter_matches(string $languageTag, string $locale, bool $canonicalize = false): ?bool {}
#[Native(alias: 'Locale::canonicalize')] function locale_canonicalize(string $locale): ?string {}
#[Native(alias: 'Locale::lookup')]
function locale_lookup(
    array $languageTag,
    string $locale,
    bool $canonicalize = false,
    ?string $defaultLocale = null,
): ?string {}
#[Native(alias: 'Locale::acceptFromHttp')] function locale_accept_from_http(string $header): string|false {}
#[Native(alias: 'Locale::isRightToLeft')] function locale_is_right_to_left(string $locale): bool {}
#[Native(alias: 'Locale::addLikelySubtags')] function locale_add_likely_subtags(string $locale): string|false {}
#[Native(alias: 'Locale::minimizeSubtags')] function locale_minimize_subtags(string $locale): string|false {}
