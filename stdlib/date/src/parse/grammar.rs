//! The forms that `strtotime` understands. At each point the longest wins, and among equals the first.

use std::sync::OnceLock;

use self::Meaning::*;
use super::pattern::{Fields, Matcher, Slot, may_start_with};
use super::words::unit;
use super::{Clock, Parsed, apply_meridian, fraction_micros, leading_digits};
use crate::calendar::{day_number, iso_day_number};
use crate::relative::{Anchor, Search};
use crate::zone::Zone;

#[derive(Clone, Copy)]
enum Meaning {
    Now,
    /// The midnight that is so many days away.
    Midnight(i64),
    Noon,
    Timestamp,
    DayOfMonth(Anchor),
    WeekdayOfMonth,
    /// So many minutes from an hour.
    NearHour(i64),
    /// A date, a time of day or both, as far as the fields say.
    Absolute,
    /// Four digits: a time of day, or after one a year.
    TimeOrYear,
    DayOfYear,
    IsoWeek,
    Year,
    Ago,
    Weekday,
    Week,
    /// An amount in words, which for days of the week also means midnight.
    WordedMove,
    Move,
    TimeZone,
}

/// See [`super::pattern`] for the notation.
const FORMS: &[(&str, Meaning)] = &[
    ("yesterday", Midnight(-1)),
    ("now", Now),
    ("noon", Noon),
    ("midnight", Midnight(0)),
    ("today", Midnight(0)),
    ("tomorrow", Midnight(1)),
    ("first day of", DayOfMonth(Anchor::FirstDay)),
    ("last day of", DayOfMonth(Anchor::LastDay)),
    ("back of %h", NearHour(15)),
    ("back of %h[ \t]*%p", NearHour(15)),
    ("front of %h", NearHour(-15)),
    ("front of %h[ \t]*%p", NearHour(-15)),
    ("%o[ \t]+%a[ \t]+of", WeekdayOfMonth),
    ("%l[ \t]*%p", Absolute),
    ("%l[:.]%I[ \t]*%p", Absolute),
    ("%l[:.]%i[:.]%S[ \t]*%p", Absolute),
    ("%l:%I:%S[:.]%f%p", Absolute),
    ("t%h", Absolute),
    ("t?%h[:.]%i", Absolute),
    ("t?%h[:.]%i[:.]%s", Absolute),
    ("t?%h[:.]%i[:.]%s.%f", Absolute),
    ("t?%H%I", TimeOrYear),
    ("t?%H%I%S", Absolute),
    ("%m/%d", Absolute),
    ("%m/%d/%y", Absolute),
    ("%Y/%M/%D/", Absolute),
    ("%Y/%m/%d", Absolute),
    ("%X-%M-%D", Absolute),
    ("%Y-%m", Absolute),
    ("%y-%m-%d", Absolute),
    ("%d[ \t.-]*%B[ .-]*%y", Absolute),
    ("%d[.\t-]%m[.-]%Y", Absolute),
    ("%d[.\t]%m.%2", Absolute),
    ("%B[ \t.-]*%Y", Absolute),
    ("%Y[ \t.-]*%B", Absolute),
    ("%B[ \t.-]*%d[,.stndrh\t ]+%y", Absolute),
    ("%B[ \t.-]*%d[,.stndrh\t ]+", Absolute),
    ("%B[ \t.-]*%d$", Absolute),
    ("%d[ \t.-]*%B", Absolute),
    ("%Y%M%D", Absolute),
    ("%Y%M%Dt%h%I%S", Absolute),
    ("%Y:%M:%D %H:%I:%S", Absolute),
    ("%Y[.-]?%j", DayOfYear),
    ("%Y-?W%V-?%w", IsoWeek),
    ("%Y-?W%V", IsoWeek),
    ("%b-%D-%y", Absolute),
    ("%y-%b-%D", Absolute),
    ("%d/%b/%Y:%H:%I:%S", Absolute),
    ("%Y", Year),
    ("ago", Ago),
    ("%a", Weekday),
    ("weekdays?", Weekday),
    ("%r[ \t]+week", Week),
    ("%o[ \t]+%u", WordedMove),
    ("%b", Absolute),
    ("(?%z)?", TimeZone),
    ("[+-]%h", TimeZone),
    ("[+-]%h:?%i", TimeZone),
    ("[+-]%H%I%S", TimeZone),
    ("[+-]%H:%I:%S", TimeZone),
    ("GMT[+-]%h", TimeZone),
    ("GMT[+-]%h:?%i", TimeZone),
    ("GMT[+-]%H%I%S", TimeZone),
    ("GMT[+-]%H:%I:%S", TimeZone),
    ("%B[ \t.-]*%d[,.stndrh\t ]+%l[:.]%I[ \t]*%p", Absolute),
    ("%B[ \t.-]*%d[,.stndrh\t ]+%l[:.]%i[:.]%S[ \t]*%p", Absolute),
    ("%B[ \t.-]*%d[,.stndrh\t ]+%h[:.]%i", Absolute),
    ("%B[ \t.-]*%d[,.stndrh\t ]+%h[:.]%i[:.]%s", Absolute),
    ("%n[ \t]*%u", Move),
];

/// The forms of ISO 8601 that programs write. They are tried alone first, where no other form could be longer.
fn common_form(text: &[u8]) -> Option<&'static str> {
    match text {
        [_, _, _, _, b'-', _, _, b'-', _, _] | [_, _, _, _, b'-', _, _, b'-', _, _, b' ' | b'T', b'0'..=b'9', ..] => {
            Some("%Y-%M-%D")
        }
        [b'T', _, _, b':', _, _, b':', _, _, rest @ ..] | [_, _, b':', _, _, b':', _, _, rest @ ..] => {
            matches!(rest, [] | [b'Z' | b'+' | b'-', ..] | [b' ', b'+' | b'-', ..]).then_some("T?%H:%I:%S")
        }
        _ => None,
    }
}

/// The forms that may start with a byte, in order.
fn forms_starting_with(byte: u8) -> &'static [(&'static str, Meaning)] {
    static FORMS_BY_BYTE: [OnceLock<Vec<(&str, Meaning)>>; 256] = [const { OnceLock::new() }; 256];
    let select = || FORMS.iter().copied().filter(|(pattern, _)| may_start_with(pattern.as_bytes(), byte)).collect();
    FORMS_BY_BYTE[usize::from(byte)].get_or_init(select)
}

/// What the start of a text means. The matcher is left with its length and fields.
fn next_form(text: &[u8], matcher: &mut Matcher<'_>) -> Option<Meaning> {
    if let [b'@', rest @ ..] = text {
        let sign = usize::from(rest.starts_with(b"-"));
        let end = Some(leading_digits(&rest[sign..], usize::MAX).len()).filter(|&digits| digits > 0)? + sign;
        let fraction = rest[end..].strip_prefix(b".").map_or(0, |rest| 1 + leading_digits(rest, 6).len());
        matcher.length = 1 + end + fraction;
        return Some(Timestamp);
    }
    if common_form(text).is_some_and(|pattern| matcher.improves_with(pattern)) {
        return Some(Absolute);
    }
    let forms = forms_starting_with(*text.first()?).iter();
    forms.fold(None, |best, &(pattern, meaning)| if matcher.improves_with(pattern) { Some(meaning) } else { best })
}

/// Reads a time in free form.
pub fn parse_text(text: &[u8]) -> Parsed {
    let (mut parsed, mut position) = (Parsed::default(), 0);
    if text.is_empty() {
        parsed.problems.errors.push((0, "Empty string"));
    }
    let text = text.trim_ascii();
    while let Some(byte) = text.get(position) {
        if b" \t\n.,\0".contains(byte) {
            position += 1;
            continue;
        }
        let mut matcher = Matcher::new(&text[position..]);
        let form = next_form(&text[position..], &mut matcher);
        let length = matcher.length.max(1);
        let outcome = match form {
            Some(meaning) => parsed.absorb(meaning, &matcher.best, &text[position..position + length], position),
            None => Err("Unexpected character"),
        };
        parsed.problems.errors.extend(outcome.err().map(|message| (position, message)));
        position += length;
    }
    parsed.check_ranges(text.len() + 1);
    parsed
}

type Outcome = Result<(), &'static str>;

impl Parsed {
    fn absorb(&mut self, meaning: Meaning, fields: &Fields, text: &[u8], position: usize) -> Outcome {
        let (amount, unit) = (fields[Slot::Amount].unwrap_or(0), fields[Slot::Unit].unwrap_or(0));
        match meaning {
            Now => {}
            Midnight(days) => {
                self.reset_clock();
                if days != 0 {
                    (self.has_relative, self.relative.amounts.day) = (true, days);
                }
            }
            Noon => (self.times, self.clock) = (1, Some(Clock { hour: 12, ..Clock::default() })),
            Timestamp => return self.set_timestamp(&text[1..], position),
            DayOfMonth(anchor) => (self.has_relative, self.relative.anchor) = (true, Some(anchor)),
            WeekdayOfMonth => {
                self.relative.working_days = None;
                self.relative.anchor = Some(if amount > 0 { Anchor::NthWeekday } else { Anchor::LastWeekday });
                self.add(amount, unit, if amount >= 0 { Search::FromToday } else { Search::AfterToday });
                self.reset_clock();
            }
            NearHour(minutes) => {
                let hour = clock_of(fields).hour - i64::from(minutes < 0);
                (self.times, self.clock) =
                    (1, Some(Clock { hour, minute: minutes.rem_euclid(60), ..Clock::default() }));
            }
            Absolute => return self.set_absolute(fields),
            TimeOrYear if self.times == 1 => {
                self.year = fields[Slot::Hour].zip(fields[Slot::Minute]).map(|(century, year)| century * 100 + year);
                self.times += 1;
            }
            TimeOrYear => return self.set_absolute(fields),
            DayOfYear => return self.set_date(fields[Slot::Year], Some(1), fields[Slot::Day]),
            IsoWeek => {
                let year = fields[Slot::Year].unwrap_or(0);
                let day = iso_day_number(year, fields[Slot::Week].unwrap_or(1), fields[Slot::Day].unwrap_or(1));
                self.set_date(Some(year), Some(1), Some(1))?;
                (self.has_relative, self.relative.amounts.day) = (true, day - day_number(year, 1, 1));
            }
            Year => self.year = fields[Slot::Year],
            Ago => {
                self.relative = self.relative.reversed();
                self.relative.weekday = self.relative.weekday.map(|day| if day == 0 { -7 } else { -day });
            }
            Weekday => {
                let search =
                    if self.relative.search == Search::ThisWeek { Search::ThisWeek } else { Search::FromToday };
                self.add(0, fields[Slot::Unit].unwrap_or(1), search);
                self.reset_clock();
            }
            Week => {
                self.add(amount, unit::WEEK, Search::ThisWeek);
                (self.relative.search, self.relative.weekday) = (Search::ThisWeek, self.relative.weekday.or(Some(1)));
            }
            WordedMove => {
                self.add(amount, unit, if amount == 0 { Search::FromToday } else { Search::AfterToday });
                if unit < unit::MICROSECOND || unit == unit::WORKING_DAY {
                    self.reset_clock();
                }
            }
            Move => self.add(amount, unit, Search::FromToday),
            TimeZone => return self.set_zone(Zone::read(text).0, position),
        }
        Ok(())
    }

    fn reset_clock(&mut self) {
        (self.times, self.clock) = (0, Some(Clock::default()));
    }

    fn set_clock(&mut self, clock: Clock) -> Outcome {
        if self.times > 0 {
            return Err("Double time specification");
        }
        (self.times, self.clock) = (1, Some(clock));
        Ok(())
    }

    fn set_date(&mut self, year: Option<i64>, month: Option<i64>, day: Option<i64>) -> Outcome {
        if self.dates > 0 {
            return Err("Double date specification");
        }
        (self.dates, self.year, self.month, self.day) = (1, year.or(self.year), month, day.or(year.map(|_| 1)));
        Ok(())
    }

    fn set_absolute(&mut self, fields: &Fields) -> Outcome {
        if fields[Slot::Month].is_some() {
            self.set_date(fields[Slot::Year], fields[Slot::Month], fields[Slot::Day])?;
        }
        if fields[Slot::Hour].is_some() { self.set_clock(clock_of(fields)) } else { Ok(()) }
    }

    /// The first zone counts. A second is only warned of.
    fn set_zone(&mut self, zone: Option<Zone>, position: usize) -> Outcome {
        const REPEATED: &str = "Double timezone specification";
        self.zones += 1;
        match self.zones {
            1 => self.zone = Some(zone.ok_or("The timezone could not be found in the database")?),
            2 => self.problems.warnings.push((position, REPEATED)),
            _ => return Err(REPEATED),
        }
        Ok(())
    }

    fn set_timestamp(&mut self, text: &[u8], position: usize) -> Outcome {
        let mut parts = text.splitn(2, |&byte| byte == b'.');
        let seconds =
            parts.next().and_then(|digits| str::from_utf8(digits).ok()?.parse().ok()).ok_or("Number out of range")?;
        let micros = fraction_micros(parts.next().unwrap_or_default());
        (self.year, self.month, self.day, self.clock) = (Some(1970), Some(1), Some(1), Some(Clock::default()));
        (self.dates, self.times, self.is_timestamp) = (0, 0, true);
        self.add(seconds, unit::SECOND, Search::FromToday);
        self.add(if text.starts_with(b"-") { -micros } else { micros }, unit::MICROSECOND, Search::FromToday);
        self.set_zone(Some(Zone::Offset(0)), position)
    }

    /// Adds an amount of a unit. `search` matters only if that is a day of the week.
    fn add(&mut self, amount: i64, unit: i64, search: Search) {
        self.has_relative = true;
        let relative = &mut self.relative;
        let (field, amount) = match unit {
            unit::MICROSECOND => (&mut relative.micros, amount),
            unit::MILLISECOND => (&mut relative.micros, amount * 1000),
            unit::SECOND => (&mut relative.amounts.second, amount),
            unit::MINUTE => (&mut relative.amounts.minute, amount),
            unit::HOUR => (&mut relative.amounts.hour, amount),
            unit::DAY => (&mut relative.amounts.day, amount),
            unit::WEEK => (&mut relative.amounts.day, amount * 7),
            unit::FORTNIGHT => (&mut relative.amounts.day, amount * 14),
            unit::MONTH => (&mut relative.amounts.month, amount),
            unit::YEAR => (&mut relative.amounts.year, amount),
            unit::WORKING_DAY => (relative.working_days.insert(0), amount),
            weekday => {
                (relative.weekday, relative.search) = (Some(weekday), search);
                (&mut relative.amounts.day, (amount - i64::from(amount > 0)) * 7)
            }
        };
        *field = field.wrapping_add(amount);
    }
}

fn clock_of(fields: &Fields) -> Clock {
    let [hour, minute, second, micros] =
        [Slot::Hour, Slot::Minute, Slot::Second, Slot::Micros].map(|slot| fields[slot].unwrap_or(0));
    Clock {
        hour: fields[Slot::Meridian].map_or(hour, |meridian| apply_meridian(hour, meridian == 1)),
        minute,
        second,
        micros,
    }
}
