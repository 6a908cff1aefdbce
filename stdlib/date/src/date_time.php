<?php
// extension: date

interface DateTimeInterface
{
    public const string ATOM = 'Y-m-d\TH:i:sP';
    public const string COOKIE = 'l, d-M-Y H:i:s T';
    public const string ISO8601 = 'Y-m-d\TH:i:sO';
    public const string ISO8601_EXPANDED = 'X-m-d\TH:i:sP';
    public const string RFC822 = 'D, d M y H:i:s O';
    public const string RFC850 = 'l, d-M-y H:i:s T';
    public const string RFC1036 = 'D, d M y H:i:s O';
    public const string RFC1123 = 'D, d M Y H:i:s O';
    #[\Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]
    public const string RFC7231 = 'D, d M Y H:i:s \G\M\T';
    public const string RFC2822 = 'D, d M Y H:i:s O';
    public const string RFC3339 = 'Y-m-d\TH:i:sP';
    public const string RFC3339_EXTENDED = 'Y-m-d\TH:i:s.vP';
    public const string RSS = 'D, d M Y H:i:s O';
    public const string W3C = 'Y-m-d\TH:i:sP';

    #[TentativeReturnType]
    public function format(string $format): string;

    #[TentativeReturnType]
    public function getTimezone(): DateTimeZone|false;

    #[TentativeReturnType]
    public function getOffset(): int;

    #[TentativeReturnType]
    public function getTimestamp(): int;

    public function getMicrosecond(): int;

    #[TentativeReturnType]
    public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval;

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[TentativeReturnType]
    public function __wakeup(): void;

    public function __serialize(): array;

    public function __unserialize(array $data): void;
}

#[Native(instance: 'DateTime')]
class DateTime implements DateTimeInterface
{
    #[Native]
    public function __construct(string $datetime = 'now', ?DateTimeZone $timezone = null) {}

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Native, TentativeReturnType]
    public function __wakeup(): void {}

    #[Native, TentativeReturnType]
    public static function __set_state(array $array): DateTime {}

    #[Native(alias: 'DateTime::createFromInterface'), TentativeReturnType]
    public static function createFromImmutable(DateTimeImmutable $object): static {}

    #[Native]
    public static function createFromInterface(DateTimeInterface $object): DateTime {}

    #[Native, TentativeReturnType]
    public static function createFromFormat(string $format, string $datetime, ?DateTimeZone $timezone = null): DateTime|false {}

    #[Native, TentativeReturnType]
    public static function createFromTimestamp(int|float $timestamp): static {}

    #[Native, TentativeReturnType]
    public static function getLastErrors(): array|false {}

    #[Native, TentativeReturnType]
    public function format(string $format): string {}

    #[Native, TentativeReturnType]
    public function modify(string $modifier): DateTime {}

    #[Native, TentativeReturnType]
    public function add(DateInterval $interval): DateTime {}

    #[Native, TentativeReturnType]
    public function sub(DateInterval $interval): DateTime {}

    #[Native, TentativeReturnType]
    public function getTimezone(): DateTimeZone|false {}

    #[Native, TentativeReturnType]
    public function setTimezone(DateTimeZone $timezone): DateTime {}

    #[Native, TentativeReturnType]
    public function getOffset(): int {}

    #[Native]
    public function getMicrosecond(): int {}

    #[Native, TentativeReturnType]
    public function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime {}

    #[Native, TentativeReturnType]
    public function setDate(int $year, int $month, int $day): DateTime {}

    #[Native, TentativeReturnType]
    public function setISODate(int $year, int $week, int $dayOfWeek = 1): DateTime {}

    #[Native, TentativeReturnType]
    public function setTimestamp(int $timestamp): DateTime {}

    #[Native]
    public function setMicrosecond(int $microsecond): static {}

    #[Native, TentativeReturnType]
    public function getTimestamp(): int {}

    #[Native, TentativeReturnType]
    public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
}

#[Native(instance: 'DateTime')]
class DateTimeImmutable implements DateTimeInterface
{
    #[Native(alias: 'DateTime::__construct')]
    public function __construct(string $datetime = 'now', ?DateTimeZone $timezone = null) {}

    #[Native(alias: 'DateTime::__serialize')]
    public function __serialize(): array {}

    #[Native(alias: 'DateTime::__unserialize')]
    public function __unserialize(array $data): void {}

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Native(alias: 'DateTime::__wakeup'), TentativeReturnType]
    public function __wakeup(): void {}

    #[Native(alias: 'DateTime::__set_state'), TentativeReturnType]
    public static function __set_state(array $array): DateTimeImmutable {}

    #[Native(alias: 'DateTime::createFromFormat'), TentativeReturnType]
    public static function createFromFormat(string $format, string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false {}

    #[Native(alias: 'DateTime::createFromTimestamp'), TentativeReturnType]
    public static function createFromTimestamp(int|float $timestamp): static {}

    #[Native(alias: 'DateTime::getLastErrors'), TentativeReturnType]
    public static function getLastErrors(): array|false {}

    #[Native(alias: 'DateTime::format'), TentativeReturnType]
    public function format(string $format): string {}

    #[Native(alias: 'DateTime::getTimezone'), TentativeReturnType]
    public function getTimezone(): DateTimeZone|false {}

    #[Native(alias: 'DateTime::getOffset'), TentativeReturnType]
    public function getOffset(): int {}

    #[Native(alias: 'DateTime::getTimestamp'), TentativeReturnType]
    public function getTimestamp(): int {}

    #[Native(alias: 'DateTime::getMicrosecond')]
    public function getMicrosecond(): int {}

    #[Native(alias: 'DateTime::diff'), TentativeReturnType]
    public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}

    #[\NoDiscard(message: 'as DateTimeImmutable::modify() does not modify the object itself')]
    #[Native(alias: 'DateTime::modify'), TentativeReturnType]
    public function modify(string $modifier): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::add() does not modify the object itself')]
    #[Native(alias: 'DateTime::add'), TentativeReturnType]
    public function add(DateInterval $interval): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::sub() does not modify the object itself')]
    #[Native(alias: 'DateTime::sub'), TentativeReturnType]
    public function sub(DateInterval $interval): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::setTimezone() does not modify the object itself')]
    #[Native(alias: 'DateTime::setTimezone'), TentativeReturnType]
    public function setTimezone(DateTimeZone $timezone): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::setTime() does not modify the object itself')]
    #[Native(alias: 'DateTime::setTime'), TentativeReturnType]
    public function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::setDate() does not modify the object itself')]
    #[Native(alias: 'DateTime::setDate'), TentativeReturnType]
    public function setDate(int $year, int $month, int $day): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::setISODate() does not modify the object itself')]
    #[Native(alias: 'DateTime::setISODate'), TentativeReturnType]
    public function setISODate(int $year, int $week, int $dayOfWeek = 1): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::setTimestamp() does not modify the object itself')]
    #[Native(alias: 'DateTime::setTimestamp'), TentativeReturnType]
    public function setTimestamp(int $timestamp): DateTimeImmutable {}

    #[\NoDiscard(message: 'as DateTimeImmutable::setMicrosecond() does not modify the object itself')]
    #[Native(alias: 'DateTime::setMicrosecond')]
    public function setMicrosecond(int $microsecond): static {}

    #[Native(alias: 'DateTime::createFromInterface'), TentativeReturnType]
    public static function createFromMutable(DateTime $object): static {}

    #[Native(alias: 'DateTime::createFromInterface')]
    public static function createFromInterface(DateTimeInterface $object): DateTimeImmutable {}
}

#[Native]
function date_create(string $datetime = 'now', ?DateTimeZone $timezone = null): DateTime|false {}

#[Native]
function date_create_immutable(string $datetime = 'now', ?DateTimeZone $timezone = null): DateTimeImmutable|false {}

#[Native]
function date_create_from_format(string $format, string $datetime, ?DateTimeZone $timezone = null): DateTime|false {}

#[Native]
function date_create_immutable_from_format(string $format, string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false {}

#[Native(alias: 'DateTime::getLastErrors')]
function date_get_last_errors(): array|false {}

#[Native(alias: 'DateTime::format')]
function date_format(DateTimeInterface $object, string $format): string {}

#[Native]
function date_modify(DateTime $object, string $modifier): DateTime|false {}

#[Native(alias: 'DateTime::add')]
function date_add(DateTime $object, DateInterval $interval): DateTime {}

#[Native]
function date_sub(DateTime $object, DateInterval $interval): DateTime {}

#[Native(alias: 'DateTime::getTimezone')]
function date_timezone_get(DateTimeInterface $object): DateTimeZone|false {}

#[Native(alias: 'DateTime::setTimezone')]
function date_timezone_set(DateTime $object, DateTimeZone $timezone): DateTime {}

#[Native(alias: 'DateTime::getOffset')]
function date_offset_get(DateTimeInterface $object): int {}

#[Native(alias: 'DateTime::diff')]
function date_diff(DateTimeInterface $baseObject, DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}

#[Native(alias: 'DateTime::setTime')]
function date_time_set(DateTime $object, int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime {}

#[Native(alias: 'DateTime::setDate')]
function date_date_set(DateTime $object, int $year, int $month, int $day): DateTime {}

#[Native(alias: 'DateTime::setISODate')]
function date_isodate_set(DateTime $object, int $year, int $week, int $dayOfWeek = 1): DateTime {}

#[Native(alias: 'DateTime::setTimestamp')]
function date_timestamp_set(DateTime $object, int $timestamp): DateTime {}

#[Native(alias: 'DateTime::getTimestamp')]
function date_timestamp_get(DateTimeInterface $object): int {}
