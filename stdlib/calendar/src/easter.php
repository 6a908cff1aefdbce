<?php
// extension: calendar

const CAL_EASTER_DEFAULT = 0;
const CAL_EASTER_ROMAN = 1;
const CAL_EASTER_ALWAYS_GREGORIAN = 2;
const CAL_EASTER_ALWAYS_JULIAN = 3;

#[Native] function easter_date(?int $year = null, int $mode = CAL_EASTER_DEFAULT): int {}
#[Native] function easter_days(?int $year = null, int $mode = CAL_EASTER_DEFAULT): int {}
