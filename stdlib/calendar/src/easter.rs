//! The date of Easter.

use howdah_ext_api::linked::*;

use crate::local_time;

howdah_ext_api::declarations!("easter");

const ROMAN: i64 = 1;
const ALWAYS_GREGORIAN: i64 = 2;
const ALWAYS_JULIAN: i64 = 3;
const LAST_YEAR: i64 = i64::MAX / 5 * 4;

fn checked_year(cx: &mut Context, year: Option<i64>) -> Result<i64> {
    let year = year.or_else(|| Some(local_time::date_at(None)?.year)).filter(|year| (1..=LAST_YEAR).contains(year));
    year.ok_or_else(|| cx.argument_error(1, cat!("must be between 1 and ", LAST_YEAR)))
}

/// How many days Easter comes after 21 March.
fn days_after_equinox(year: i64, mode: i64) -> i64 {
    // Rome changed calendars in 1582, and Britain in 1752.
    let is_julian =
        mode == ALWAYS_JULIAN || mode != ALWAYS_GREGORIAN && year <= if mode == ROMAN { 1582 } else { 1752 };
    let golden = year % 19 + 1;
    let (weekday, epact) = if is_julian {
        (year + year / 4 + 5, -4 - 11 * golden)
    } else {
        let (solar, lunar) = ((year - 1600) / 100 - (year - 1600) / 400, (year - 1400) / 100 * 8 / 25);
        (year + year / 4 - year / 100 + year / 400, 3 - 11 * golden + solar - lunar)
    };
    let full_moon = epact.rem_euclid(30);
    let full_moon = full_moon - i64::from(full_moon == 29 || full_moon == 28 && golden > 11);
    full_moon + (4 - full_moon - weekday % 7).rem_euclid(7) + 1
}

impl Functions for Natives {
    fn easter_date(cx: &mut Context, year: Option<i64>, mode: i64) -> Result<i64> {
        match checked_year(cx, year)? {
            ..1970 => Err(cx.argument_error(1, "must be a year after 1970 (inclusive)")),
            2_000_000_001.. => Err(cx.argument_error(1, "must be a year before 2.000.000.000 (inclusive)")),
            year => Ok(local_time::midnight(year as i32, 3, 21 + days_after_equinox(year, mode) as i32)),
        }
    }

    fn easter_days(cx: &mut Context, year: Option<i64>, mode: i64) -> Result<i64> {
        Ok(days_after_equinox(checked_year(cx, year)?, mode))
    }
}
