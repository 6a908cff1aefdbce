//! Reading times from text, freely as `strtotime` does or by a format, and what comes of it.

mod by_format;
mod grammar;
mod pattern;
mod words;

use howdah_ext_api::linked::*;

pub use self::by_format::parse_format;
pub use self::grammar::parse_text;
use crate::calendar::{Civil, is_valid_date};
use crate::moment::{MICROS_PER_SECOND, Moment};
use crate::relative::{Anchor, Relative};
use crate::zone::Zone;

/// Complaints about a text, each with its offset.
#[derive(Clone, Default)]
pub struct Problems {
    pub warnings: Vec<(usize, &'static str)>,
    pub errors: Vec<(usize, &'static str)>,
}

impl Problems {
    /// Where and why a text first went wrong, as the end of a message.
    pub fn explain(&self, text: &[u8]) -> Option<Vec<u8>> {
        let &(position, message) = self.errors.first()?;
        let culprit = text.trim_ascii().get(position).copied().filter(|&byte| byte != 0).unwrap_or(b' ');
        Some(cat!(" at position ", position, " (", [culprit], "): ", message))
    }

    pub fn describe(&self) -> [(&'static str, Value); 4] {
        let by_position = |problems: &[(usize, &str)]| {
            let mut messages = Array::new();
            problems.iter().for_each(|&(position, message)| messages.set(position, message));
            messages.into()
        };
        [
            ("warning_count", self.warnings.len().into()),
            ("warnings", by_position(&self.warnings)),
            ("error_count", self.errors.len().into()),
            ("errors", by_position(&self.errors)),
        ]
    }
}

/// A time of day.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Clock {
    hour: i64,
    minute: i64,
    second: i64,
    micros: i64,
}

/// What a text says. Whatever it leaves out comes from another moment.
#[derive(Default)]
pub struct Parsed {
    year: Option<i64>,
    month: Option<i64>,
    day: Option<i64>,
    clock: Option<Clock>,
    pub zone: Option<Zone>,
    pub relative: Relative,
    pub problems: Problems,
    /// How many dates, times and zones were spelled out. A word such as `today` sets the clock but does not count.
    dates: u32,
    times: u32,
    zones: u32,
    has_relative: bool,
    /// The relative seconds count from 1970.
    is_timestamp: bool,
}

impl Parsed {
    pub fn is_absolute(&self) -> bool {
        self.dates + self.times + self.zones > 0
    }

    /// The moment that is meant, given the present. A date with no time means its midnight.
    pub fn resolve(&self, mut now: Moment) -> Moment {
        let clock = self.clock.or_else(|| (self.dates > 0).then(Clock::default));
        if clock.is_none()
            && self.year.or(self.month).or(self.day).is_none()
            && self.zone.is_none()
            && !self.has_relative
        {
            return now;
        }
        let target = self.target(&mut now, clock);
        if let Some(zone) = &self.zone {
            now.zone = zone.clone();
        }
        now.seconds = now.zone.instant_of(target.to_seconds(), None);
        now.advance(0, self.relative.micros);
        now
    }

    /// Changes a moment as `modify` does, which keeps its time of day and its zone.
    pub fn modify(&self, moment: &mut Moment) {
        if self.is_timestamp {
            moment.zone = Zone::Offset(0);
        }
        let target = self.target(moment, self.clock);
        moment.set_civil(target);
        moment.advance(0, self.relative.micros);
    }

    /// What the wall clock will show. Microseconds go straight to `base`.
    fn target(&self, base: &mut Moment, clock: Option<Clock>) -> Civil {
        let mut civil = base.civil();
        civil.year = self.year.unwrap_or(civil.year);
        civil.month = self.month.unwrap_or(civil.month);
        civil.day = self.day.unwrap_or(civil.day);
        if let Some(Clock { hour, minute, second, micros }) = clock {
            (civil.hour, civil.minute, civil.second, base.micros) = (hour, minute, second, micros);
        }
        self.relative.move_wall_clock(civil)
    }

    /// Warns of fields that will carry over.
    fn check_ranges(&mut self, position: usize) {
        if self.clock.is_some_and(|clock| clock.hour > 23 || clock.minute > 59 || clock.second > 59) {
            self.problems.warnings.push((position, "The parsed time was invalid"));
        }
        if self.month.zip(self.day).is_some_and(|(month, day)| !is_valid_date(self.year.unwrap_or(2000), month, day)) {
            self.problems.warnings.push((position, "The parsed date was invalid"));
        }
    }

    /// The result of `date_parse`.
    pub fn describe(&self) -> Array {
        let or_false = |field: Option<i64>| field.map_or(Value::FALSE, Value::int);
        let fields = [
            ("year", or_false(self.year)),
            ("month", or_false(self.month)),
            ("day", or_false(self.day)),
            ("hour", or_false(self.clock.map(|clock| clock.hour))),
            ("minute", or_false(self.clock.map(|clock| clock.minute))),
            ("second", or_false(self.clock.map(|clock| clock.second))),
            (
                "fraction",
                self.clock.map_or(Value::FALSE, |clock| (clock.micros as f64 / MICROS_PER_SECOND as f64).into()),
            ),
        ];
        let mut description = Array::record(fields.into_iter().chain(self.problems.describe()));
        description.set("is_localtime", self.zones > 0);
        if self.zones > 0 {
            describe_zone(&mut description, self.zone.as_ref());
        }
        if self.has_relative {
            description.set("relative", describe_relative(&self.relative));
        }
        description
    }
}

fn describe_zone(description: &mut Array, zone: Option<&Zone>) {
    description.set("zone_type", zone.map_or(0, Zone::kind));
    match zone {
        None => {}
        Some(zone @ Zone::Named(_)) => {
            if zone.name().as_bytes() == b"UTC" {
                description.set("tz_abbr", "UTC");
            }
            description.set("tz_id", zone.name());
        }
        Some(zone) => {
            description.set("zone", zone.offset_at(0) - 3600 * i32::from(zone.is_dst_at(0)));
            description.set("is_dst", zone.is_dst_at(0));
            if let Zone::Abbreviation(abbreviation) = zone {
                description.set("tz_abbr", abbreviation.name);
            }
        }
    }
}

fn describe_relative(relative: &Relative) -> Array {
    let Civil { year, month, day, hour, minute, second } = relative.amounts;
    let amounts =
        [("year", year), ("month", month), ("day", day), ("hour", hour), ("minute", minute), ("second", second)];
    let days = [("weekday", relative.weekday), ("weekdays", relative.working_days)];
    let mut description = Array::record(
        amounts
            .into_iter()
            .chain(days.into_iter().filter_map(|(name, count)| Some((name, count?))))
            .map(|(name, count)| (name, count.into())),
    );
    match relative.anchor {
        Some(Anchor::FirstDay) => description.set("first_day_of_month", true),
        Some(Anchor::LastDay) => description.set("last_day_of_month", true),
        _ => {}
    }
    description
}

/// The number that some digits spell, wrapped round if it is too large.
fn decimal(digits: &[u8]) -> i64 {
    digits.iter().fold(0, |number: i64, digit| number.wrapping_mul(10).wrapping_add((digit - b'0').into()))
}

/// The digits that a text starts with, up to a limit.
fn leading_digits(text: &[u8], limit: usize) -> &[u8] {
    &text[..text.iter().take(limit).take_while(|byte| byte.is_ascii_digit()).count()]
}

/// The digits after a decimal point, as microseconds.
fn fraction_micros(digits: &[u8]) -> i64 {
    let digits = &digits[..digits.len().min(6)];
    decimal(digits) * 10_i64.pow(6 - digits.len() as u32)
}

/// A year of fewer than four digits, which below 100 is one from 1970 to 2069.
fn widen_year(year: i64) -> i64 {
    match year {
        0..70 => year + 2000,
        70..100 => year + 1900,
        _ => year,
    }
}

/// An hour of the twelve-hour clock, on the twenty-four-hour one.
fn apply_meridian(hour: i64, is_afternoon: bool) -> i64 {
    if hour > 12 { hour + 12 * i64::from(is_afternoon) } else { hour % 12 + 12 * i64::from(is_afternoon) }
}
