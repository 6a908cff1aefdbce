<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class IntlCalendar
{
    public const int FIELD_ERA = 0;
    public const int FIELD_YEAR = 1;
    public const int FIELD_MONTH = 2;
    public const int FIELD_WEEK_OF_YEAR = 3;
    public const int FIELD_WEEK_OF_MONTH = 4;
    public const int FIELD_DATE = 5;
    public const int FIELD_DAY_OF_YEAR = 6;
    public const int FIELD_DAY_OF_WEEK = 7;
    public const int FIELD_DAY_OF_WEEK_IN_MONTH = 8;
    public const int FIELD_AM_PM = 9;
    public const int FIELD_HOUR = 10;
    public const int FIELD_HOUR_OF_DAY = 11;
    public const int FIELD_MINUTE = 12;
    public const int FIELD_SECOND = 13;
    public const int FIELD_MILLISECOND = 14;
    public const int FIELD_ZONE_OFFSET = 15;
    public const int FIELD_DST_OFFSET = 16;
    public const int FIELD_YEAR_WOY = 17;
    public const int FIELD_DOW_LOCAL = 18;
    public const int FIELD_EXTENDED_YEAR = 19;
    public const int FIELD_JULIAN_DAY = 20;
    public const int FIELD_MILLISECONDS_IN_DAY = 21;
    public const int FIELD_IS_LEAP_MONTH = 22;
    public const int FIELD_FIELD_COUNT = UNKNOWN;
    public const int FIELD_DAY_OF_MONTH = 5;
    public const int DOW_SUNDAY = 1;
    public const int DOW_MONDAY = 2;
    public const int DOW_TUESDAY = 3;
    public const int DOW_WEDNESDAY = 4;
    public const int DOW_THURSDAY = 5;
    public const int DOW_FRIDAY = 6;
    public const int DOW_SATURDAY = 7;
    public const int DOW_TYPE_WEEKDAY = 0;
    public const int DOW_TYPE_WEEKEND = 1;
    public const int DOW_TYPE_WEEKEND_OFFSET = 2;
    public const int DOW_TYPE_WEEKEND_CEASE = 3;
    public const int WALLTIME_FIRST = 1;
    public const int WALLTIME_LAST = 0;
    public const int WALLTIME_NEXT_VALID = 2;

    private function __construct() {}
    #[Native, TentativeReturnType]
    public static function createInstance(
        IntlTimeZone|DateTimeZone|string|null $timezone = null,
        ?string $locale = null,
    ): ?IntlCalendar {}
    #[Native, TentativeReturnType] public function equals(IntlCalendar $other): bool {}
    #[Native, TentativeReturnType] public function fieldDifference(float $timestamp, int $field): int|false {}
    #[Native, TentativeReturnType] public function add(int $field, int $value): bool {}
    #[Native, TentativeReturnType] public function after(IntlCalendar $other): bool {}
    #[Native, TentativeReturnType] public function before(IntlCalendar $other): bool {}
    #[Native, TentativeReturnType] public function clear(?int $field = null): true {}
    #[Native, TentativeReturnType]
    public static function fromDateTime(DateTime|string $datetime, ?string $locale = null): ?IntlCalendar {}
    #[Native, TentativeReturnType] public function get(int $field): int|false {}
    #[Native, TentativeReturnType] public function getActualMaximum(int $field): int|false {}
    #[Native, TentativeReturnType] public function getActualMinimum(int $field): int|false {}
    #[Native, TentativeReturnType] public static function getAvailableLocales(): array {}
    #[Native, TentativeReturnType] public function getDayOfWeekType(int $dayOfWeek): int|false {}
    #[Native, TentativeReturnType] public function getErrorCode(): int|false {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string|false {}
    #[Native, TentativeReturnType] public function getFirstDayOfWeek(): int|false {}
    #[Native, TentativeReturnType] public function getGreatestMinimum(int $field): int|false {}
    #[Native, TentativeReturnType]
    public static function getKeywordValuesForLocale(
        string $keyword,
        string $locale,
        bool $onlyCommon,
    ): IntlIterator|false {}
    #[Native, TentativeReturnType] public function getLeastMaximum(int $field): int|false {}
    #[Native, TentativeReturnType] public function getLocale(int $type): string|false {}
    #[Native, TentativeReturnType] public function getMaximum(int $field): int|false {}
    #[Native, TentativeReturnType] public function getMinimalDaysInFirstWeek(): int|false {}
    #[Native, TentativeReturnType] public function setMinimalDaysInFirstWeek(int $days): true {}
    #[Native, TentativeReturnType] public function getMinimum(int $field): int|false {}
    #[Native, TentativeReturnType] public static function getNow(): float {}
    #[Native, TentativeReturnType] public function getRepeatedWallTimeOption(): int {}
    #[Native, TentativeReturnType] public function getSkippedWallTimeOption(): int {}
    #[Native, TentativeReturnType] public function getTime(): float|false {}
    #[Native, TentativeReturnType] public function getTimeZone(): IntlTimeZone|false {}
    #[Native, TentativeReturnType] public function getType(): string {}
    #[Native, TentativeReturnType] public function getWeekendTransition(int $dayOfWeek): int|false {}
    #[Native, TentativeReturnType] public function inDaylightTime(): bool {}
    #[Native, TentativeReturnType] public function isEquivalentTo(IntlCalendar $other): bool {}
    #[Native, TentativeReturnType] public function isLenient(): bool {}
    #[Native, TentativeReturnType] public function isWeekend(?float $timestamp = null): bool {}
    #[Native, TentativeReturnType] public function roll(int $field, $value): bool {}
    #[Native, TentativeReturnType] public function isSet(int $field): bool {}
    #[Native, TentativeReturnType]
    public function set(
        int $year,
        int $month,
        #[Optional] int $dayOfMonth,
        #[Optional] int $hour,
        #[Optional] int $minute,
        #[Optional] int $second,
    ): true {}
    #[Native] public function setDate(int $year, int $month, int $dayOfMonth): void {}
    #[Native]
    public function setDateTime(
        int $year,
        int $month,
        int $dayOfMonth,
        int $hour,
        int $minute,
        ?int $second = null,
    ): void {}
    #[Native, TentativeReturnType] public function setFirstDayOfWeek(int $dayOfWeek): true {}
    #[Native, TentativeReturnType] public function setLenient(bool $lenient): true {}
    #[Native, TentativeReturnType] public function setRepeatedWallTimeOption(int $option): true {}
    #[Native, TentativeReturnType] public function setSkippedWallTimeOption(int $option): true {}
    #[Native, TentativeReturnType] public function setTime(float $timestamp): bool {}
    #[Native, TentativeReturnType] public function setTimeZone(IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
    #[Native, TentativeReturnType] public function toDateTime(): DateTime|false {}
    #[Native] public function __debugInfo(): array {}
}

#[Native(alias: 'IntlCalendar::createInstance')]
function intlcal_create_instance(
    IntlTimeZone|DateTimeZone|string|null $timezone = null,
    ?string $locale = null,
): ?IntlCalendar {}
#[Native(alias: 'IntlCalendar::getKeywordValuesForLocale')]
function intlcal_get_keyword_values_for_locale(string $keyword, string $locale, bool $onlyCommon): IntlIterator|false {}
#[Native(alias: 'IntlCalendar::getNow')] function intlcal_get_now(): float {}
#[Native(alias: 'IntlCalendar::getAvailableLocales')] function intlcal_get_available_locales(): array {}
#[Native(alias: 'IntlCalendar::get')] function intlcal_get(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getTime')] function intlcal_get_time(IntlCalendar $calendar): float|false {}
#[Native(alias: 'IntlCalendar::setTime')] function intlcal_set_time(IntlCalendar $calendar, float $timestamp): bool {}
#[Native(alias: 'IntlCalendar::add')] function intlcal_add(IntlCalendar $calendar, int $field, int $value): bool {}
#[Native(alias: 'IntlCalendar::setTimeZone')]
function intlcal_set_time_zone(IntlCalendar $calendar, IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
#[Native(alias: 'IntlCalendar::after')] function intlcal_after(IntlCalendar $calendar, IntlCalendar $other): bool {}
#[Native(alias: 'IntlCalendar::before')] function intlcal_before(IntlCalendar $calendar, IntlCalendar $other): bool {}
#[Native(alias: 'IntlCalendar::set'), \Deprecated(since: '8.4', message: 'use IntlCalendar::set(), IntlCalendar::setDate(), or IntlCalendar::setDateTime() instead')]
function intlcal_set(
    IntlCalendar $calendar,
    int $year,
    int $month,
    #[Optional] int $dayOfMonth,
    #[Optional] int $hour,
    #[Optional] int $minute,
    #[Optional] int $second,
): true {}
#[Native(alias: 'IntlCalendar::roll')] function intlcal_roll(IntlCalendar $calendar, int $field, $value): bool {}
#[Native(alias: 'IntlCalendar::clear')] function intlcal_clear(IntlCalendar $calendar, ?int $field = null): true {}
#[Native(alias: 'IntlCalendar::fieldDifference')]
function intlcal_field_difference(IntlCalendar $calendar, float $timestamp, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getActualMaximum')]
function intlcal_get_actual_maximum(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getActualMinimum')]
function intlcal_get_actual_minimum(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getDayOfWeekType')]
function intlcal_get_day_of_week_type(IntlCalendar $calendar, int $dayOfWeek): int|false {}
#[Native(alias: 'IntlCalendar::getFirstDayOfWeek')]
function intlcal_get_first_day_of_week(IntlCalendar $calendar): int|false {}
#[Native(alias: 'IntlCalendar::getLeastMaximum')]
function intlcal_get_least_maximum(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getGreatestMinimum')]
function intlcal_get_greatest_minimum(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getLocale')]
function intlcal_get_locale(IntlCalendar $calendar, int $type): string|false {}
#[Native(alias: 'IntlCalendar::getMaximum')]
function intlcal_get_maximum(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getMinimalDaysInFirstWeek')]
function intlcal_get_minimal_days_in_first_week(IntlCalendar $calendar): int|false {}
#[Native(alias: 'IntlCalendar::setMinimalDaysInFirstWeek')]
function intlcal_set_minimal_days_in_first_week(IntlCalendar $calendar, int $days): true {}
#[Native(alias: 'IntlCalendar::getMinimum')]
function intlcal_get_minimum(IntlCalendar $calendar, int $field): int|false {}
#[Native(alias: 'IntlCalendar::getTimeZone')]
function intlcal_get_time_zone(IntlCalendar $calendar): IntlTimeZone|false {}
#[Native(alias: 'IntlCalendar::getType')] function intlcal_get_type(IntlCalendar $calendar): string {}
#[Native(alias: 'IntlCalendar::getWeekendTransition')]
function intlcal_get_weekend_transition(IntlCalendar $calendar, int $dayOfWeek): int|false {}
#[Native(alias: 'IntlCalendar::inDaylightTime')] function intlcal_in_daylight_time(IntlCalendar $calendar): bool {}
#[Native(alias: 'IntlCalendar::isLenient')] function intlcal_is_lenient(IntlCalendar $calendar): bool {}
#[Native(alias: 'IntlCalendar::isSet')] function intlcal_is_set(IntlCalendar $calendar, int $field): bool {}
#[Native(alias: 'IntlCalendar::isEquivalentTo')]
function intlcal_is_equivalent_to(IntlCalendar $calendar, IntlCalendar $other): bool {}
#[Native(alias: 'IntlCalendar::isWeekend')]
function intlcal_is_weekend(IntlCalendar $calendar, ?float $timestamp = null): bool {}
#[Native(alias: 'IntlCalendar::setFirstDayOfWeek')]
function intlcal_set_first_day_of_week(IntlCalendar $calendar, int $dayOfWeek): true {}
#[Native(alias: 'IntlCalendar::setLenient')]
function intlcal_set_lenient(IntlCalendar $calendar, bool $lenient): true {}
#[Native(alias: 'IntlCalendar::getRepeatedWallTimeOption')]
function intlcal_get_repeated_wall_time_option(IntlCalendar $calendar): int {}
#[Native(alias: 'IntlCalendar::equals')] function intlcal_equals(IntlCalendar $calendar, IntlCalendar $other): bool {}
#[Native(alias: 'IntlCalendar::getSkippedWallTimeOption')]
function intlcal_get_skipped_wall_time_option(IntlCalendar $calendar): int {}
#[Native(alias: 'IntlCalendar::setRepeatedWallTimeOption')]
function intlcal_set_repeated_wall_time_option(IntlCalendar $calendar, int $option): true {}
#[Native(alias: 'IntlCalendar::setSkippedWallTimeOption')]
function intlcal_set_skipped_wall_time_option(IntlCalendar $calendar, int $option): true {}
#[Native(alias: 'IntlCalendar::fromDateTime')]
function intlcal_from_date_time(DateTime|string $datetime, ?string $locale = null): ?IntlCalendar {}
#[Native(alias: 'IntlCalendar::toDateTime')] function intlcal_to_date_time(IntlCalendar $calendar): DateTime|false {}
#[Native(alias: 'IntlCalendar::getErrorCode')] function intlcal_get_error_code(IntlCalendar $calendar): int|false {}
#[Native(alias: 'IntlCalendar::getErrorMessage')]
function intlcal_get_error_message(IntlCalendar $calendar): string|false {}
