//! Dates to day numbers and back. Day 1 is 25 November 4714 BC in the Gregorian calendar, and no calendar has a year 0.

use crate::jewish;

/// 29 February of the year before AD 1, in the Julian and the Gregorian calendar.
const JULIAN_EPOCH: i64 = 1_721_117;
const GREGORIAN_EPOCH: i64 = 1_721_119;
const FRENCH_EPOCH: i64 = 2_375_474;
pub const LAST_FRENCH_DAY: i64 = 2_380_952;
const FOUR_YEARS: i64 = 1461;
const FOUR_CENTURIES: i64 = 146_097;
const LAST_YEAR: i64 = i32::MAX as i64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calendar {
    Gregorian,
    Julian,
    Jewish,
    French,
}

/// The default, all zeros, stands for a day that a calendar lacks.
#[derive(Clone, Copy, Default)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

impl Calendar {
    /// In the order of the `CAL_*` constants.
    pub const ALL: [Self; 4] = [Self::Gregorian, Self::Julian, Self::Jewish, Self::French];

    /// A day past its month's end runs on into the next.
    pub fn day_number(self, date: Date) -> Option<i64> {
        let Date { year, month, day } = date;
        let (years, months, days) = match self {
            Self::Gregorian | Self::Julian => (-4714..=LAST_YEAR - 4800, 12, 31),
            Self::Jewish => (1..=LAST_YEAR - 2, 13, 30),
            Self::French => (1..=14, 13, 30),
        };
        if year == 0 || !years.contains(&year) || !(1..=months).contains(&month) || !(1..=days).contains(&day) {
            return None;
        }
        // Counting from March puts the leap day last.
        let march_year = year + i64::from(year < 0) - i64::from(month < 3);
        let julian_days = (march_year * FOUR_YEARS).div_euclid(4) + ((month + 9) % 12 * 153 + 2) / 5 + day;
        let number = match self {
            Self::Gregorian => GREGORIAN_EPOCH + julian_days - march_year.div_euclid(100) + march_year.div_euclid(400),
            Self::Julian => JULIAN_EPOCH + julian_days,
            Self::Jewish => jewish::month_start(year, month) + day - 1,
            Self::French => FRENCH_EPOCH + year * FOUR_YEARS / 4 + (month - 1) * 30 + day,
        };
        (number > 0).then_some(number)
    }

    pub fn date(self, number: i64) -> Option<Date> {
        let date = match self {
            _ if !(1..LAST_YEAR * 366).contains(&number) => return None,
            Self::Gregorian => {
                let (century, day) = split(number - GREGORIAN_EPOCH, FOUR_CENTURIES);
                from_march(century * 100, day + 1)
            }
            Self::Julian => from_march(0, number - JULIAN_EPOCH),
            Self::Jewish => jewish::date(number)?,
            Self::French => {
                let (year, day) = split(number - FRENCH_EPOCH, FOUR_YEARS);
                (year > 0 && number <= LAST_FRENCH_DAY).then_some(Date {
                    year,
                    month: day / 30 + 1,
                    day: day % 30 + 1,
                })?
            }
        };
        (date.year <= LAST_YEAR).then_some(date)
    }
}

/// Which period holds the `days`th day, and how many days of it come before. The fourth period has an extra day.
fn split(days: i64, four_periods: i64) -> (i64, i64) {
    ((days * 4 - 1).div_euclid(four_periods), (days * 4 - 1).rem_euclid(four_periods) / 4)
}

/// The `days`th day from 1 March of a year, with a leap day in every fourth.
fn from_march(first_year: i64, days: i64) -> Date {
    let (years, day) = split(days, FOUR_YEARS);
    let months = (day * 5 + 2) / 153;
    let year = first_year + years + i64::from(months >= 10);
    Date { year: year - i64::from(year <= 0), month: (months + 2) % 12 + 1, day: day - (months * 153 + 2) / 5 + 1 }
}
