//! The proleptic Gregorian calendar, with no time zones.

pub const SECONDS_PER_DAY: i64 = 86_400;
/// The calendar repeats after 400 years, which have this many days.
pub const DAYS_PER_ERA: i64 = 146_097;
/// From 1 March of year 0, where the first era starts, to 1 January 1970.
const EPOCH_DAY: i64 = 719_468;

pub const MONTH_NAMES: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const DAY_NAMES: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

pub fn is_leap_year(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

pub fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(is_leap_year(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

pub fn is_valid_date(year: i64, month: i64, day: i64) -> bool {
    (1..=12).contains(&month) && (1..=days_in_month(year, month)).contains(&day)
}

/// Days since 1970. A month or day that is out of range carries over.
pub fn day_number(year: i64, month: i64, day: i64) -> i64 {
    // Years start in March here, which puts the leap day last.
    let months = month.wrapping_sub(3);
    let (year, month) = (year.wrapping_add(months.div_euclid(12)), months.rem_euclid(12));
    let year_of_era = year.rem_euclid(400);
    let day_of_era = year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + (153 * month + 2) / 5;
    year.div_euclid(400).wrapping_mul(DAYS_PER_ERA).wrapping_add(day_of_era - 1 - EPOCH_DAY).wrapping_add(day)
}

/// Counts from 0 for Sunday.
pub fn weekday(day_number: i64) -> i64 {
    (day_number.rem_euclid(7) + 4) % 7
}

/// The day number of a day, from 1 for Monday, in an ISO week.
pub fn iso_day_number(year: i64, week: i64, day: i64) -> i64 {
    let fourth = day_number(year, 1, 4);
    let offset = week.wrapping_sub(1).wrapping_mul(7).wrapping_add(day).wrapping_sub(1 + (weekday(fourth) + 6) % 7);
    fourth.wrapping_add(offset)
}

/// Hours, minutes and seconds as seconds.
pub fn clock_seconds(hour: i64, minute: i64, second: i64) -> i64 {
    hour.wrapping_mul(60).wrapping_add(minute).wrapping_mul(60).wrapping_add(second)
}

/// What a calendar and a wall clock show. Fields that are out of range carry over when it becomes a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Civil {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
}

impl Civil {
    pub fn from_seconds(seconds: i64) -> Self {
        let time = seconds.rem_euclid(SECONDS_PER_DAY);
        let clock = Self { hour: time / 3600, minute: time / 60 % 60, second: time % 60, ..Self::default() };
        clock.on_day(seconds.div_euclid(SECONDS_PER_DAY))
    }

    /// The same time on another day.
    pub fn on_day(self, day_number: i64) -> Self {
        let days = day_number.wrapping_add(EPOCH_DAY);
        let day_of_era = days.rem_euclid(DAYS_PER_ERA);
        let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
        let day_of_year = day_of_era - (year_of_era * 365 + year_of_era / 4 - year_of_era / 100);
        let month = (5 * day_of_year + 2) / 153;
        Self {
            year: days.div_euclid(DAYS_PER_ERA) * 400 + year_of_era + i64::from(month >= 10),
            month: (month + 2) % 12 + 1,
            day: day_of_year - (153 * month + 2) / 5 + 1,
            ..self
        }
    }

    pub fn day_number(self) -> i64 {
        day_number(self.year, self.month, self.day)
    }

    pub fn to_seconds(self) -> i64 {
        self.day_number().wrapping_mul(SECONDS_PER_DAY).wrapping_add(clock_seconds(self.hour, self.minute, self.second))
    }

    pub fn weekday(self) -> i64 {
        weekday(self.day_number())
    }

    /// Counts from 0.
    pub fn day_of_year(self) -> i64 {
        self.day_number() - day_number(self.year, 1, 1)
    }

    /// The ISO year and week, which are those of the week's Thursday.
    pub fn iso_week(self) -> (i64, i64) {
        let thursday = self.on_day(self.day_number() - (self.weekday() + 6) % 7 + 3);
        (thursday.year, thursday.day_of_year() / 7 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_day_of_two_eras_follows_the_one_before() {
        let mut expected = Civil { year: -400, month: 1, day: 1, ..Civil::default() };
        for number in day_number(-400, 1, 1)..day_number(400, 1, 1) {
            assert_eq!((expected.on_day(number), expected.day_number()), (expected, number));
            expected.day += 1;
            if expected.day > days_in_month(expected.year, expected.month) {
                (expected.year, expected.month, expected.day) =
                    (expected.year + expected.month / 12, expected.month % 12 + 1, 1);
            }
        }
    }

    #[test]
    fn the_extreme_timestamps_round_trip() {
        for seconds in [i64::MIN, -1, 0, i64::MAX] {
            assert_eq!(Civil::from_seconds(seconds).to_seconds(), seconds);
        }
    }
}
