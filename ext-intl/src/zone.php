<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class IntlTimeZone
{
    public const int DISPLAY_SHORT = 1;
    public const int DISPLAY_LONG = 2;
    public const int DISPLAY_SHORT_GENERIC = 3;
    public const int DISPLAY_LONG_GENERIC = 4;
    public const int DISPLAY_SHORT_GMT = 5;
    public const int DISPLAY_LONG_GMT = 6;
    public const int DISPLAY_SHORT_COMMONLY_USED = 7;
    public const int DISPLAY_GENERIC_LOCATION = 8;
    public const int TYPE_ANY = 0;
    public const int TYPE_CANONICAL = 1;
    public const int TYPE_CANONICAL_LOCATION = 2;

    private function __construct() {}
    #[Native, TentativeReturnType] public static function countEquivalentIDs(string $timezoneId): int|false {}
    #[Native, TentativeReturnType] public static function createDefault(): IntlTimeZone {}
    #[Native, TentativeReturnType]
    public static function createEnumeration(string|int|null $countryOrRawOffset = null): IntlIterator|false {}
    #[Native, TentativeReturnType] public static function createTimeZone(string $timezoneId): ?IntlTimeZone {}
    #[Native, TentativeReturnType]
    public static function createTimeZoneIDEnumeration(
        int $type,
        ?string $region = null,
        ?int $rawOffset = null,
    ): IntlIterator|false {}
    #[Native, TentativeReturnType] public static function fromDateTimeZone(DateTimeZone $timezone): ?IntlTimeZone {}
    #[Native, TentativeReturnType]
    public static function getCanonicalID(string $timezoneId, &$isSystemId = null): string|false {}
    #[Native, TentativeReturnType]
    public function getDisplayName(
        bool $dst = false,
        int $style = IntlTimeZone::DISPLAY_LONG,
        ?string $locale = null,
    ): string|false {}
    #[Native, TentativeReturnType] public function getDSTSavings(): int {}
    #[Native, TentativeReturnType]
    public static function getEquivalentID(string $timezoneId, int $offset): string|false {}
    #[Native, TentativeReturnType] public function getErrorCode(): int|false {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string|false {}
    #[Native, TentativeReturnType] public static function getGMT(): IntlTimeZone {}
    #[Native, TentativeReturnType] public function getID(): string|false {}
    #[Native, TentativeReturnType]
    public function getOffset(float $timestamp, bool $local, &$rawOffset, &$dstOffset): bool {}
    #[Native, TentativeReturnType] public function getRawOffset(): int {}
    #[Native, TentativeReturnType] public static function getRegion(string $timezoneId): string|false {}
    #[Native, TentativeReturnType] public static function getTZDataVersion(): string|false {}
    #[Native, TentativeReturnType] public static function getUnknown(): IntlTimeZone {}
    #[Native, TentativeReturnType] public static function getWindowsID(string $timezoneId): string|false {}
    #[Native, TentativeReturnType]
    public static function getIDForWindowsID(string $timezoneId, ?string $region = null): string|false {}
    #[Native, TentativeReturnType] public function hasSameRules(IntlTimeZone $other): bool {}
    #[Native, TentativeReturnType] public function toDateTimeZone(): DateTimeZone|false {}
    #[Native, TentativeReturnType] public function useDaylightTime(): bool {}
    #[Native] public function __debugInfo(): array {}
}

#[Native(alias: 'IntlTimeZone::countEquivalentIDs')]
function intltz_count_equivalent_ids(string $timezoneId): int|false {}
#[Native(alias: 'IntlTimeZone::createDefault')] function intltz_create_default(): IntlTimeZone {}
#[Native(alias: 'IntlTimeZone::createEnumeration')]
function intltz_create_enumeration(string|int|null $countryOrRawOffset = null): IntlIterator|false {}
#[Native(alias: 'IntlTimeZone::createTimeZone')] function intltz_create_time_zone(string $timezoneId): ?IntlTimeZone {}
#[Native(alias: 'IntlTimeZone::createTimeZoneIDEnumeration')]
function intltz_create_time_zone_id_enumeration(
    int $type,
    ?string $region = null,
    ?int $rawOffset = null,
): IntlIterator|false {}
#[Native(alias: 'IntlTimeZone::fromDateTimeZone')]
function intltz_from_date_time_zone(DateTimeZone $timezone): ?IntlTimeZone {}
#[Native(alias: 'IntlTimeZone::getCanonicalID')]
function intltz_get_canonical_id(string $timezoneId, &$isSystemId = null): string|false {}
#[Native(alias: 'IntlTimeZone::getDisplayName')]
function intltz_get_display_name(
    IntlTimeZone $timezone,
    bool $dst = false,
    int $style = IntlTimeZone::DISPLAY_LONG,
    ?string $locale = null,
): string|false {}
#[Native(alias: 'IntlTimeZone::getDSTSavings')] function intltz_get_dst_savings(IntlTimeZone $timezone): int {}
#[Native(alias: 'IntlTimeZone::getEquivalentID')]
function intltz_get_equivalent_id(string $timezoneId, int $offset): string|false {}
#[Native(alias: 'IntlTimeZone::getErrorCode')] function intltz_get_error_code(IntlTimeZone $timezone): int|false {}
#[Native(alias: 'IntlTimeZone::getErrorMessage')]
function intltz_get_error_message(IntlTimeZone $timezone): string|false {}
#[Native(alias: 'IntlTimeZone::getGMT')] function intltz_get_gmt(): IntlTimeZone {}
#[Native(alias: 'IntlTimeZone::getID')] function intltz_get_id(IntlTimeZone $timezone): string|false {}
#[Native(alias: 'IntlTimeZone::getOffset')]
function intltz_get_offset(IntlTimeZone $timezone, float $timestamp, bool $local, &$rawOffset, &$dstOffset): bool {}
#[Native(alias: 'IntlTimeZone::getRawOffset')] function intltz_get_raw_offset(IntlTimeZone $timezone): int {}
#[Native(alias: 'IntlTimeZone::getRegion')] function intltz_get_region(string $timezoneId): string|false {}
#[Native(alias: 'IntlTimeZone::getTZDataVersion')] function intltz_get_tz_data_version(): string|false {}
#[Native(alias: 'IntlTimeZone::getUnknown')] function intltz_get_unknown(): IntlTimeZone {}
#[Native(alias: 'IntlTimeZone::getWindowsID')] function intltz_get_windows_id(string $timezoneId): string|false {}
#[Native(alias: 'IntlTimeZone::getIDForWindowsID')]
function intltz_get_id_for_windows_id(string $timezoneId, ?string $region = null): string|false {}
#[Native(alias: 'IntlTimeZone::hasSameRules')]
function intltz_has_same_rules(IntlTimeZone $timezone, IntlTimeZone $other): bool {}
#[Native(alias: 'IntlTimeZone::toDateTimeZone')]
function intltz_to_date_time_zone(IntlTimeZone $timezone): DateTimeZone|false {}
#[Native(alias: 'IntlTimeZone::useDaylightTime')] function intltz_use_daylight_time(IntlTimeZone $timezone): bool {}
