<?php
// extension: calendar

const CAL_GREGORIAN = 0;
const CAL_JULIAN = 1;
const CAL_JEWISH = 2;
const CAL_FRENCH = 3;
const CAL_NUM_CALS = 4;
const CAL_DOW_DAYNO = 0;
const CAL_DOW_LONG = 1;
const CAL_DOW_SHORT = 2;
const CAL_MONTH_GREGORIAN_SHORT = 0;
const CAL_MONTH_GREGORIAN_LONG = 1;
const CAL_MONTH_JULIAN_SHORT = 2;
const CAL_MONTH_JULIAN_LONG = 3;
const CAL_MONTH_JEWISH = 4;
const CAL_MONTH_FRENCH = 5;
const CAL_JEWISH_ADD_ALAFIM_GERESH = 2;
const CAL_JEWISH_ADD_ALAFIM = 4;
const CAL_JEWISH_ADD_GERESHAYIM = 8;

#[Native, Pure] function cal_days_in_month(int $calendar, int $month, int $year): int {}
#[Native] function cal_from_jd(int $julian_day, int $calendar): array {}
#[Native] function cal_info(int $calendar = -1): array {}
#[Native, Pure] function cal_to_jd(int $calendar, int $month, int $day, int $year): int {}
#[Native, Pure] function frenchtojd(int $month, int $day, int $year): int {}
#[Native, Pure] function gregoriantojd(int $month, int $day, int $year): int {}
#[Native, Pure] function jewishtojd(int $month, int $day, int $year): int {}
#[Native, Pure] function juliantojd(int $month, int $day, int $year): int {}
#[Native, Pure] function jddayofweek(int $julian_day, int $mode = CAL_DOW_DAYNO): string|int {}
#[Native, Pure] function jdmonthname(int $julian_day, int $mode): string {}
#[Native, Pure] function jdtofrench(int $julian_day): string {}
#[Native, Pure] function jdtogregorian(int $julian_day): string {}
#[Native, Pure] function jdtojewish(int $julian_day, bool $hebrew = false, int $flags = 0): string {}
#[Native, Pure] function jdtojulian(int $julian_day): string {}
#[Native, Pure] function jdtounix(int $julian_day): int {}
#[Native] function unixtojd(?int $timestamp = null): int|false {}
