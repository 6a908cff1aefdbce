<?php

const CHAR_MAX = 127;
const LC_CTYPE = 0;
const LC_NUMERIC = 1;
const LC_TIME = 2;
const LC_COLLATE = 3;
const LC_MONETARY = 4;
const LC_ALL = 6;
const LC_MESSAGES = 5;

#[Native]
function setlocale(int $category, $locales, ...$rest): string|false {}

function localeconv(): array
{
    return [
        'decimal_point' => '.',
        'thousands_sep' => '',
        'int_curr_symbol' => '',
        'currency_symbol' => '',
        'mon_decimal_point' => '',
        'mon_thousands_sep' => '',
        'positive_sign' => '',
        'negative_sign' => '',
        'int_frac_digits' => CHAR_MAX,
        'frac_digits' => CHAR_MAX,
        'p_cs_precedes' => CHAR_MAX,
        'p_sep_by_space' => CHAR_MAX,
        'n_cs_precedes' => CHAR_MAX,
        'n_sep_by_space' => CHAR_MAX,
        'p_sign_posn' => CHAR_MAX,
        'n_sign_posn' => CHAR_MAX,
        'grouping' => [],
        'mon_grouping' => [],
    ];
}
