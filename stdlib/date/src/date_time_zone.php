<?php
// extension: date

#[Native(instance: 'DateTimeZone')]
class DateTimeZone
{
    public const int AFRICA = 1;
    public const int AMERICA = 2;
    public const int ANTARCTICA = 4;
    public const int ARCTIC = 8;
    public const int ASIA = 16;
    public const int ATLANTIC = 32;
    public const int AUSTRALIA = 64;
    public const int EUROPE = 128;
    public const int INDIAN = 256;
    public const int PACIFIC = 512;
    public const int UTC = 1024;
    public const int ALL = 2047;
    public const int ALL_WITH_BC = 4095;
    public const int PER_COUNTRY = 4096;

    #[Native]
    public function __construct(string $timezone) {}

    #[Native, TentativeReturnType]
    public function getName(): string {}

    #[Native, TentativeReturnType]
    public function getOffset(DateTimeInterface $datetime): int {}

    #[Native, TentativeReturnType]
    public function getTransitions(int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}

    #[Native, TentativeReturnType]
    public function getLocation(): array|false {}

    #[Native, TentativeReturnType]
    public static function listAbbreviations(): array {}

    #[Native, TentativeReturnType]
    public static function listIdentifiers(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Native, TentativeReturnType]
    public function __wakeup(): void {}

    #[Native, TentativeReturnType]
    public static function __set_state(array $array): DateTimeZone {}
}

#[Native]
function timezone_open(string $timezone): DateTimeZone|false {}

#[Native(alias: 'DateTimeZone::getName')]
function timezone_name_get(DateTimeZone $object): string {}

#[Native]
function timezone_name_from_abbr(string $abbr, int $utcOffset = -1, int $isDST = -1): string|false {}

#[Native(alias: 'DateTimeZone::getOffset')]
function timezone_offset_get(DateTimeZone $object, DateTimeInterface $datetime): int {}

#[Native(alias: 'DateTimeZone::getTransitions')]
function timezone_transitions_get(DateTimeZone $object, int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}

#[Native(alias: 'DateTimeZone::getLocation')]
function timezone_location_get(DateTimeZone $object): array|false {}

#[Native(alias: 'DateTimeZone::listIdentifiers')]
function timezone_identifiers_list(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}

#[Native(alias: 'DateTimeZone::listAbbreviations')]
function timezone_abbreviations_list(): array {}

#[Native]
function timezone_version_get(): string {}
