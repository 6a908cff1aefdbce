//! The span between two moments, and ISO 8601's way to write one.

use crate::calendar::{Civil, SECONDS_PER_DAY, clock_seconds, day_number};
use crate::moment::{MICROS_PER_SECOND, Moment};
use crate::parse::parse_text;
use crate::relative::Relative;
use crate::zone::Zone;

#[derive(Clone, Copy, Default)]
pub struct Interval {
    pub relative: Relative,
    pub is_inverted: bool,
    /// Whether hours and smaller units are elapsed time, as in an ISO duration, and not moves of the wall clock.
    pub is_elapsed: bool,
    /// Whole days, known only for the span between two moments.
    pub total_days: Option<i64>,
}

impl Interval {
    pub fn between(from: &Moment, to: &Moment) -> Self {
        let is_inverted = to.instant() < from.instant();
        let (early, late) = if is_inverted { (to, from) } else { (from, to) };
        let (start, end) = (early.civil(), late.civil());
        let micros = late.micros - early.micros;
        let time_of = |civil: Civil| clock_seconds(civil.hour, civil.minute, civil.second);
        let wall_time = time_of(end) - time_of(start) - i64::from(micros < 0);
        let dates_apart = end.day_number() - start.day_number();

        let shift = i64::from(late.offset() - early.offset());
        let is_one_zone = matches!(early.zone, Zone::Named(_)) && early.zone.name() == late.zone.name();
        let (carry, time) = if is_one_zone && shift != 0 {
            across_transition(late, dates_apart, wall_time, shift)
        } else {
            ((wall_time - shift).div_euclid(SECONDS_PER_DAY), (wall_time - shift).rem_euclid(SECONDS_PER_DAY))
        };

        let (mut months, mut day) =
            ((end.year - start.year) * 12 + end.month - start.month, end.day - start.day + carry);
        // Days are borrowed from the months before the end, or when going backwards from those after the start.
        let (year, mut lender, step) =
            if is_inverted { (start.year, start.month, 1) } else { (end.year, end.month - 1, -1) };
        while day < 0 {
            day += day_number(year, lender + 1, 1) - day_number(year, lender, 1);
            (months, lender) = (months - 1, lender + step);
        }
        let amounts = Civil {
            year: months.div_euclid(12),
            month: months.rem_euclid(12),
            day,
            hour: time / 3600,
            minute: time / 60 % 60,
            second: time % 60,
        };
        let relative = Relative { amounts, micros: micros.rem_euclid(MICROS_PER_SECOND), ..Relative::default() };
        Self { relative, is_inverted, is_elapsed: false, total_days: Some(dates_apart + carry) }
    }

    /// Reads a duration such as `P1Y2M3DT4H`, or two times with a slash between them.
    pub fn from_iso(text: &[u8]) -> Option<Self> {
        let parts = || text.trim_ascii().split(|&byte| byte == b'/');
        if let Some(duration) = parts().find_map(|part| part.strip_prefix(b"P")) {
            let amounts = read_designators(duration).or_else(|| read_combined(duration))?;
            return Some(Self {
                relative: Relative { amounts, ..Relative::default() },
                is_elapsed: true,
                ..Self::default()
            });
        }
        let mut moments = parts().filter(|part| !part.starts_with(b"R")).map(|part| {
            let parsed = parse_text(part);
            (part.ends_with(b"Z") && parsed.problems.errors.is_empty())
                .then(|| parsed.resolve(Moment::at(Some(0), Zone::UTC)))
        });
        Some(Self::between(&moments.next()??, &moments.next()??))
    }

    /// The move that adding the interval makes.
    pub fn forwards(&self) -> Relative {
        if self.is_inverted { self.relative.reversed() } else { self.relative }
    }

    /// Adds the interval as `DateTime::add` does, which passes over a bare `first day of` or `last day of`.
    pub fn add_to(&self, moment: &mut Moment) {
        let relative =
            Relative { anchor: self.relative.anchor.filter(|_| self.relative.is_irregular()), ..self.forwards() };
        if self.is_elapsed { relative.apply_as_elapsed(moment) } else { relative.apply(moment) }
    }
}

/// Splits a span over which a zone's clocks changed. Whole days go by the wall clock, and the rest is elapsed time.
/// Gives the days to add to `dates_apart`, and the seconds.
fn across_transition(late: &Moment, dates_apart: i64, wall_time: i64, shift: i64) -> (i64, i64) {
    let (carry, time) = (wall_time.div_euclid(SECONDS_PER_DAY), wall_time.rem_euclid(SECONDS_PER_DAY));
    if dates_apart + carry <= 0 {
        return (-dates_apart, dates_apart * SECONDS_PER_DAY + wall_time - shift);
    }
    let before_last_day = late.zone.instant_of(late.civil().to_seconds().wrapping_sub(time + 1), None);
    let changes_in_last_day = late.zone.offset_at(before_last_day) != late.offset();
    (carry, if shift > 0 && changes_in_last_day && time >= shift { time - shift } else { time })
}

fn read_designators(mut text: &[u8]) -> Option<Civil> {
    const ORDER: &[u8] = b"YMWDTHMS";
    const TIME: usize = 4;
    let (mut amounts, mut next) = ([0; ORDER.len()], 0);
    while !text.is_empty() {
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let letter = text.get(digits)?;
        let place = next + ORDER[next..].iter().position(|designator| designator == letter)?;
        if (place == TIME) != (digits == 0) || (place > TIME && next <= TIME) || digits > 12 {
            return None;
        }
        amounts[place] = text[..digits].iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0'));
        (text, next) = (&text[digits + 1..], place + 1);
    }
    let [year, month, weeks, days, _, hour, minute, second] = amounts;
    (next != 0 && next != TIME + 1).then_some(Civil { year, month, day: weeks * 7 + days, hour, minute, second })
}

/// Reads the form `0001-02-03T04:05:06`.
fn read_combined(text: &[u8]) -> Option<Civil> {
    let [_, _, _, _, b'-', _, _, b'-', _, _, b'T', _, _, b':', _, _, b':', _, _] = text else { return None };
    let mut numbers = str::from_utf8(text).ok()?.split(['-', 'T', ':']);
    let mut next = |limit: u32| numbers.next()?.parse::<u32>().ok().filter(|&number| number <= limit).map(i64::from);
    Some(Civil {
        year: next(9999)?,
        month: next(12)?,
        day: next(31)?,
        hour: next(24)?,
        minute: next(59)?,
        second: next(59)?,
    })
}
