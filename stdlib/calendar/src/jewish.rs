//! The Jewish calendar. Month 1 is Tishri. A common year has no month 6, and its Adar is month 7.

use crate::calendar::Date;

const FIRST_DAY: i64 = 347_998;
const LAST_DAY: i64 = 324_542_846;

/// Time is counted in parts, 1,080 to the hour, from six in the evening.
const HOUR: i64 = 1080;
const DAY: i64 = 24 * HOUR;
const LUNATION: i64 = 29 * DAY + 12 * HOUR + 793;
const FIRST_NEW_MOON: i64 = 5 * HOUR + 204;

pub fn is_leap(year: i64) -> bool {
    (7 * year + 1).rem_euclid(19) < 7
}

/// The day of the year's first new moon, or as much later as the rules of postponement ask.
fn new_year(year: i64) -> i64 {
    let moon = FIRST_NEW_MOON + (235 * year - 234) / 19 * LUNATION;
    let (day, time) = (FIRST_DAY + moon / DAY, moon % DAY);
    // 0 is Monday.
    let is_late = match day % 7 {
        0 if is_leap(year - 1) => time >= 15 * HOUR + 589,
        1 if !is_leap(year) => time >= 9 * HOUR + 204,
        _ => time >= 18 * HOUR,
    };
    let day = day + i64::from(is_late);
    day + i64::from(matches!(day % 7, 2 | 4 | 6))
}

pub fn month_start(year: i64, month: i64) -> i64 {
    let start = new_year(year);
    let extra_days = (new_year(year + 1) - start) % 10 - 3;
    let (heshvan, kislev) = (29 + i64::from(extra_days == 2), 29 + i64::from(extra_days > 0));
    let lengths = [30, heshvan, kislev, 29, 30, 30 * i64::from(is_leap(year)), 29, 30, 29, 30, 29, 30];
    start + lengths[..month as usize - 1].iter().sum::<i64>()
}

pub fn date(number: i64) -> Option<Date> {
    if !(FIRST_DAY..=LAST_DAY).contains(&number) {
        return None;
    }
    let latest = (number - FIRST_DAY) * 19 * DAY / (235 * LUNATION) + 2;
    let year = (1..=latest).rfind(|&year| new_year(year) <= number)?;
    let month = (1..=13).rfind(|&month| month_start(year, month) <= number)?;
    Some(Date { year, month, day: number - month_start(year, month) + 1 })
}
