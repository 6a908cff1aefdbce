<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class IntlGregorianCalendar extends IntlCalendar
{
    #[Native] public static function createFromDate(int $year, int $month, int $dayOfMonth): static {}
    #[Native]
    public static function createFromDateTime(
        int $year,
        int $month,
        int $dayOfMonth,
        int $hour,
        int $minute,
        ?int $second = null,
    ): static {}
    #[Native]
    public function __construct(
        #[Optional] $timezoneOrYear,
        #[Optional] $localeOrMonth,
        #[Optional] $day,
        #[Optional] $hour,
        #[Optional] $minute,
        #[Optional] $second,
    ) {}
    #[Native, TentativeReturnType] public function setGregorianChange(float $timestamp): bool {}
    #[Native, TentativeReturnType] public function getGregorianChange(): float {}
    #[Native, TentativeReturnType] public function isLeapYear(int $year): bool {}
}

#[Native, \Deprecated(since: '8.4', message: 'use IntlGregorianCalendar::__construct(), IntlGregorianCalendar::createFromDate(), or IntlGregorianCalendar::createFromDateTime() instead')]
function intlgregcal_create_instance(
    #[Optional] $timezoneOrYear,
    #[Optional] $localeOrMonth,
    #[Optional] $day,
    #[Optional] $hour,
    #[Optional] $minute,
    #[Optional] $second,
): ?IntlGregorianCalendar {}
#[Native(alias: 'IntlGregorianCalendar::setGregorianChange')]
function intlgregcal_set_gregorian_change(IntlGregorianCalendar $calendar, float $timestamp): bool {}
#[Native(alias: 'IntlGregorianCalendar::getGregorianChange')]
function intlgregcal_get_gregorian_change(IntlGregorianCalendar $calendar): float {}
#[Native(alias: 'IntlGregorianCalendar::isLeapYear')]
function intlgregcal_is_leap_year(IntlGregorianCalendar $calendar, int $year): bool {}
