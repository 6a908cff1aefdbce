//! The functions that convert and describe dates.

use std::ops::RangeInclusive;

use howdah_ext_api::linked::*;

use crate::calendar::{Calendar, Date, LAST_FRENCH_DAY};
use crate::local_time;
use crate::names::{WEEKDAYS, hebrew_date};

howdah_ext_api::declarations!("conversions");

const UNIX_EPOCH: i64 = 2_440_588;
const SECONDS_IN_DAY: i64 = 86_400;
const INT_RANGE: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
const ARGUMENT_LIMIT: i64 = i32::MAX as i64 - 1;

fn calendar_argument(cx: &mut Context, position: usize, id: i64) -> Result<Calendar> {
    let calendar = usize::try_from(id).ok().and_then(|id| Calendar::ALL.get(id));
    calendar.copied().ok_or_else(|| cx.argument_error(position, "must be a valid calendar ID"))
}

fn within(cx: &mut Context, position: usize, value: i64, range: RangeInclusive<i64>) -> Result<i64> {
    let problem = || cat!("must be between ", *range.start(), " and ", *range.end());
    if range.contains(&value) { Ok(value) } else { Err(cx.argument_error(position, problem())) }
}

fn year_argument(cx: &mut Context, position: usize, year: i64) -> Result<i64> {
    if year > ARGUMENT_LIMIT {
        Err(cx.argument_error(position, cat!("must be less than ", ARGUMENT_LIMIT)))
    } else {
        Ok(year)
    }
}

/// Zero if there is no such date. PHP reads only the low 32 bits of each part.
fn day_number(calendar: Calendar, month: i64, day: i64, year: i64) -> i64 {
    let [month, day, year] = [month, day, year].map(|part| i64::from(part as i32));
    calendar.day_number(Date { year, month, day }).unwrap_or(0)
}

fn date_text(calendar: Calendar, number: i64) -> Str {
    let Date { year, month, day } = calendar.date(number).unwrap_or_default();
    Str::new(&cat!(month, "/", day, "/", year))
}

/// 0 is Sunday.
fn weekday(number: i64) -> usize {
    (number.rem_euclid(7) as usize + 1) % 7
}

fn describe(calendar: Calendar) -> Array {
    let mut description = Array::new();
    for (key, is_short) in [("months", false), ("abbrevmonths", true)] {
        let mut names = Array::new();
        calendar.month_names(is_short).zip(1i64..).for_each(|(name, month)| names.set(month, name));
        description.set(key, names);
    }
    description.set("maxdaysinmonth", if matches!(calendar, Calendar::Jewish | Calendar::French) { 30 } else { 31 });
    description.set("calname", calendar.name());
    description.set("calsymbol", Str::new(&cat!("CAL_", calendar.name()).to_ascii_uppercase()));
    description
}

impl Functions for Natives {
    fn cal_days_in_month(cx: &mut Context, calendar: i64, month: i64, year: i64) -> Result<i64> {
        let calendar = calendar_argument(cx, 1, calendar)?;
        let (month, year) = (within(cx, 2, month, 1..=ARGUMENT_LIMIT)?, year_argument(cx, 3, year)?);
        let first_of = |month, year| Some(day_number(calendar, month, 1, year)).filter(|&number| number != 0);
        let start = first_of(month, year).ok_or_else(|| cx.error("ValueError", "Invalid date"))?;
        let end = first_of(month + 1, year).or_else(|| first_of(1, if year == -1 { 1 } else { year + 1 }));
        Ok(end.unwrap_or(if calendar == Calendar::French { LAST_FRENCH_DAY + 1 } else { 0 }) - start)
    }

    fn cal_from_jd(cx: &mut Context, julian_day: i64, calendar: i64) -> Result<Array> {
        let calendar = calendar_argument(cx, 2, calendar)?;
        let date = calendar.date(julian_day).unwrap_or_default();
        let weekday = (calendar != Calendar::Jewish || date.year > 0).then(|| weekday(julian_day));
        let mut parts = Array::new();
        parts.set("date", date_text(calendar, julian_day));
        parts.set("month", date.month);
        parts.set("day", date.day);
        parts.set("year", date.year);
        parts.set("dow", weekday.map(|day| day as i64));
        parts.set("abbrevdayname", weekday.map_or("", |day| &WEEKDAYS[day][..3]));
        parts.set("dayname", weekday.map_or("", |day| WEEKDAYS[day]));
        parts.set("abbrevmonth", calendar.month_name(date, true));
        parts.set("monthname", calendar.month_name(date, false));
        Ok(parts)
    }

    fn cal_info(cx: &mut Context, calendar: i64) -> Result<Array> {
        match calendar {
            -1 => Ok(Calendar::ALL.into_iter().map(describe).collect()),
            id => calendar_argument(cx, 1, id).map(describe),
        }
    }

    fn cal_to_jd(cx: &mut Context, calendar: i64, month: i64, day: i64, year: i64) -> Result<i64> {
        let calendar = calendar_argument(cx, 1, calendar)?;
        let (month, day) = (within(cx, 2, month, 1..=ARGUMENT_LIMIT)?, within(cx, 3, day, INT_RANGE)?);
        Ok(day_number(calendar, month, day, year_argument(cx, 4, year)?))
    }

    fn frenchtojd(_: &mut Context, month: i64, day: i64, year: i64) -> Result<i64> {
        Ok(day_number(Calendar::French, month, day, year))
    }

    fn gregoriantojd(_: &mut Context, month: i64, day: i64, year: i64) -> Result<i64> {
        Ok(day_number(Calendar::Gregorian, month, day, year))
    }

    fn jewishtojd(cx: &mut Context, month: i64, day: i64, year: i64) -> Result<i64> {
        Ok(day_number(Calendar::Jewish, month, day, within(cx, 3, year, INT_RANGE)?))
    }

    fn juliantojd(_: &mut Context, month: i64, day: i64, year: i64) -> Result<i64> {
        Ok(day_number(Calendar::Julian, month, day, year))
    }

    fn jddayofweek(_: &mut Context, julian_day: i64, mode: i64) -> Result<Value> {
        let day = weekday(julian_day);
        Ok(match mode {
            1 => WEEKDAYS[day].into(),
            2 => WEEKDAYS[day][..3].into(),
            _ => Value::int(day as i64),
        })
    }

    fn jdmonthname(_: &mut Context, julian_day: i64, mode: i64) -> Result<Str> {
        let calendar = match mode {
            2 | 3 => Calendar::Julian,
            4 => Calendar::Jewish,
            5 => Calendar::French,
            _ => Calendar::Gregorian,
        };
        Ok(calendar.month_name(calendar.date(julian_day).unwrap_or_default(), !matches!(mode, 1 | 3)).into())
    }

    fn jdtofrench(_: &mut Context, julian_day: i64) -> Result<Str> {
        Ok(date_text(Calendar::French, julian_day))
    }

    fn jdtogregorian(_: &mut Context, julian_day: i64) -> Result<Str> {
        Ok(date_text(Calendar::Gregorian, julian_day))
    }

    fn jdtojewish(cx: &mut Context, julian_day: i64, hebrew: bool, flags: i64) -> Result<Str> {
        if !hebrew {
            return Ok(date_text(Calendar::Jewish, julian_day));
        }
        let date = Calendar::Jewish.date(julian_day).filter(|date| date.year <= 9999);
        let date = date.ok_or_else(|| cx.error("ValueError", "Year out of range (0-9999)"))?;
        Ok(Str::new(&hebrew_date(date, flags)))
    }

    fn jdtojulian(_: &mut Context, julian_day: i64) -> Result<Str> {
        Ok(date_text(Calendar::Julian, julian_day))
    }

    fn jdtounix(cx: &mut Context, julian_day: i64) -> Result<i64> {
        let last = UNIX_EPOCH + i64::MAX / SECONDS_IN_DAY;
        if !(UNIX_EPOCH..=last).contains(&julian_day) {
            return Err(cx.error("ValueError", cat!("jday must be between ", UNIX_EPOCH, " and ", last)));
        }
        Ok((julian_day - UNIX_EPOCH) * SECONDS_IN_DAY)
    }

    fn unixtojd(cx: &mut Context, timestamp: Option<i64>) -> Result<Option<i64>> {
        if timestamp.is_some_and(i64::is_negative) {
            return Err(cx.argument_error(1, "must be greater than or equal to 0"));
        }
        Ok(local_time::date_at(timestamp).map(|date| day_number(Calendar::Gregorian, date.month, date.day, date.year)))
    }
}
