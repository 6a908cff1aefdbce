<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class IntlDateFormatter
{
    public const int FULL = 0;
    public const int LONG = 1;
    public const int MEDIUM = 2;
    public const int SHORT = 3;
    public const int NONE = -1;
    public const int RELATIVE_FULL = 128;
    public const int RELATIVE_LONG = 129;
    public const int RELATIVE_MEDIUM = 130;
    public const int RELATIVE_SHORT = 131;
    public const int PATTERN = -2;
    public const int GREGORIAN = 1;
    public const int TRADITIONAL = 0;

    #[Native]
    public function __construct(
        ?string $locale,
        int $dateType = IntlDateFormatter::FULL,
        int $timeType = IntlDateFormatter::FULL,
        IntlTimeZone|DateTimeZone|string|null $timezone = null,
        $calendar = null,
        ?string $pattern = null,
    ) {}
    #[Native, TentativeReturnType]
    public static function create(
        ?string $locale,
        int $dateType = IntlDateFormatter::FULL,
        int $timeType = IntlDateFormatter::FULL,
        IntlTimeZone|DateTimeZone|string|null $timezone = null,
        IntlCalendar|int|null $calendar = null,
        ?string $pattern = null,
    ): ?IntlDateFormatter {}
    #[Native, TentativeReturnType] public function getDateType(): int|false {}
    #[Native, TentativeReturnType] public function getTimeType(): int|false {}
    #[Native, TentativeReturnType] public function getCalendar(): int|false {}
    #[Native, TentativeReturnType] public function setCalendar(IntlCalendar|int|null $calendar): bool {}
    #[Native, TentativeReturnType] public function getTimeZoneId(): string|false {}
    #[Native, TentativeReturnType] public function getCalendarObject(): IntlCalendar|false|null {}
    #[Native, TentativeReturnType] public function getTimeZone(): IntlTimeZone|false {}
    #[Native, TentativeReturnType] public function setTimeZone(IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
    #[Native, TentativeReturnType] public function setPattern(string $pattern): bool {}
    #[Native, TentativeReturnType] public function getPattern(): string|false {}
    #[Native, TentativeReturnType] public function getLocale(int $type = ULOC_ACTUAL_LOCALE): string|false {}
    #[Native, TentativeReturnType] public function setLenient(bool $lenient): void {}
    #[Native, TentativeReturnType] public function isLenient(): bool {}
    #[Native, TentativeReturnType] public function format($datetime): string|false {}
    #[Native, TentativeReturnType]
    public static function formatObject($datetime, $format = null, ?string $locale = null): string|false {}
    #[Native, TentativeReturnType] public function parse(string $string, &$offset = null): int|float|false {}
    #[Native] public function parseToCalendar(string $string, &$offset = null): int|float|false {}
    #[Native, TentativeReturnType] public function localtime(string $string, &$offset = null): array|false {}
    #[Native, TentativeReturnType] public function getErrorCode(): int {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string {}
}

#[Native(alias: 'IntlDateFormatter::create')]
function datefmt_create(
    ?string $locale,
    int $dateType = IntlDateFormatter::FULL,
    int $timeType = IntlDateFormatter::FULL,
    IntlTimeZone|DateTimeZone|string|null $timezone = null,
    IntlCalendar|int|null $calendar = null,
    ?string $pattern = null,
): ?IntlDateFormatter {}
#[Native(alias: 'IntlDateFormatter::getDateType')]
function datefmt_get_datetype(IntlDateFormatter $formatter): int|false {}
#[Native(alias: 'IntlDateFormatter::getTimeType')]
function datefmt_get_timetype(IntlDateFormatter $formatter): int|false {}
#[Native(alias: 'IntlDateFormatter::getCalendar')]
function datefmt_get_calendar(IntlDateFormatter $formatter): int|false {}
#[Native(alias: 'IntlDateFormatter::setCalendar')]
function datefmt_set_calendar(IntlDateFormatter $formatter, IntlCalendar|int|null $calendar): bool {}
#[Native(alias: 'IntlDateFormatter::getTimeZoneId')]
function datefmt_get_timezone_id(IntlDateFormatter $formatter): string|false {}
#[Native(alias: 'IntlDateFormatter::getCalendarObject')]
function datefmt_get_calendar_object(IntlDateFormatter $formatter): IntlCalendar|false|null {}
#[Native(alias: 'IntlDateFormatter::getTimeZone')]
function datefmt_get_timezone(IntlDateFormatter $formatter): IntlTimeZone|false {}
#[Native(alias: 'IntlDateFormatter::setTimeZone')]
function datefmt_set_timezone(IntlDateFormatter $formatter, IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
#[Native(alias: 'IntlDateFormatter::setPattern')]
function datefmt_set_pattern(IntlDateFormatter $formatter, string $pattern): bool {}
#[Native(alias: 'IntlDateFormatter::getPattern')]
function datefmt_get_pattern(IntlDateFormatter $formatter): string|false {}
#[Native(alias: 'IntlDateFormatter::getLocale')]
function datefmt_get_locale(IntlDateFormatter $formatter, int $type = ULOC_ACTUAL_LOCALE): string|false {}
#[Native(alias: 'IntlDateFormatter::setLenient')]
function datefmt_set_lenient(IntlDateFormatter $formatter, bool $lenient): void {}
#[Native(alias: 'IntlDateFormatter::isLenient')] function datefmt_is_lenient(IntlDateFormatter $formatter): bool {}
#[Native(alias: 'IntlDateFormatter::format')]
function datefmt_format(IntlDateFormatter $formatter, $datetime): string|false {}
#[Native(alias: 'IntlDateFormatter::formatObject')]
function datefmt_format_object($datetime, $format = null, ?string $locale = null): string|false {}
#[Native(alias: 'IntlDateFormatter::parse')]
function datefmt_parse(IntlDateFormatter $formatter, string $string, &$offset = null): int|float|false {}
#[Native(alias: 'IntlDateFormatter::localtime')]
function datefmt_localtime(IntlDateFormatter $formatter, string $string, &$offset = null): array|false {}
#[Native(alias: 'IntlDateFormatter::getErrorCode')]
function datefmt_get_error_code(IntlDateFormatter $formatter): int {}
#[Native(alias: 'IntlDateFormatter::getErrorMessage')]
function datefmt_get_error_message(IntlDateFormatter $formatter): string {}
