//! PHP's three kinds of time zone: an offset, an abbreviation, and a name in the system's database.

use std::path::Path;
use std::sync::LazyLock;

use howdah_ext_api::linked::*;
use jiff::Timestamp;
use jiff::tz::{self, AmbiguousOffset, TimeZone};

use crate::calendar::{DAYS_PER_ERA, SECONDS_PER_DAY};

/// Where the system's zones usually are.
pub const DATABASE: &str = "/usr/share/zoneinfo";

/// A name such as `EST`, which PHP gives one fixed meaning.
pub struct Abbreviation {
    pub name: &'static str,
    pub offset: i32,
    pub is_dst: bool,
    pub typical_zone: Option<&'static str>,
}

/// Sorted by name.
pub static ABBREVIATIONS: LazyLock<Vec<Abbreviation>> = LazyLock::new(|| {
    let rows = include_str!("abbreviations.txt").lines().skip(1).filter_map(|line| {
        let mut fields = line.split(' ');
        let (name, offset, is_dst) = (fields.next()?, fields.next()?.parse().ok()?, fields.next()? == "1");
        Some(Abbreviation { name, offset, is_dst, typical_zone: fields.next().filter(|&zone| zone != "-") })
    });
    rows.collect()
});

impl Abbreviation {
    pub fn find(name: &[u8]) -> Option<&'static Self> {
        let upper = || name.iter().map(u8::to_ascii_uppercase);
        ABBREVIATIONS.binary_search_by(|known| known.name.bytes().cmp(upper())).ok().map(|index| &ABBREVIATIONS[index])
    }
}

#[derive(Clone)]
pub enum Zone {
    /// Seconds east of UTC.
    Offset(i32),
    Abbreviation(&'static Abbreviation),
    Named(TimeZone),
}

/// The nearest instant that the database covers with the same rules: the far future repeats with the calendar.
pub fn covered(seconds: i64) -> Timestamp {
    const ERA: i64 = DAYS_PER_ERA * SECONDS_PER_DAY;
    let seconds = if seconds > 2 * ERA { ERA + seconds % ERA } else { seconds };
    Timestamp::from_second(seconds).unwrap_or(Timestamp::MIN)
}

/// Writes `+0130`, or with a separator `+01:30`.
pub fn write_offset(out: &mut StrBuf, offset: i32, separator: &str) {
    out.push(if offset < 0 { b'-' } else { b'+' });
    crate::format::write_padded(out, (offset.abs() / 3600).into(), 2);
    out.extend(separator.as_bytes());
    crate::format::write_padded(out, (offset.abs() / 60 % 60).into(), 2);
}

/// The zone that a script has made its default.
#[derive(Default)]
pub struct ChosenZone(pub Option<Zone>);

/// The zone that `date.timezone` names, once it has been looked up.
#[derive(Default)]
struct ConfiguredZone(Option<Zone>);

/// Whether to accept a value for `date.timezone`, which then takes the place of any zone that the script has chosen.
pub fn review_setting(cx: &mut Context, _: &str, name: &[u8]) -> Result<bool> {
    // Finding the file is much quicker than opening the database, which a script may never need.
    let is_installed =
        |name: &str| !name.contains('.') && name.contains('/') && Path::new(&format!("{DATABASE}/{name}")).is_file();
    if !str::from_utf8(name).is_ok_and(is_installed) && Zone::named(name).is_none() {
        let origin = if cx.location().1 == 0 { cat!("PHP Startup") } else { cat!(cx.function_name(), "()") };
        let current = cx.setting("date.timezone").filter(|current| Zone::named(current).is_some());
        let advice = cat!("', using '", current.unwrap_or_else(|| "UTC".into()), "' instead");
        return cx
            .raise(Level::WARNING, &cat!(origin, ": Invalid date.timezone value '", name, advice))
            .map(|()| false);
    }
    cx.request_state::<ChosenZone>().0 = None;
    Ok(true)
}

impl Zone {
    pub const UTC: Self = Self::Named(TimeZone::UTC);

    /// A zone of the database, in any case of letters. UTC needs no database.
    pub fn named(name: &[u8]) -> Option<Self> {
        if name.eq_ignore_ascii_case(b"UTC") {
            return Some(Self::UTC);
        }
        tz::db().get(str::from_utf8(name).ok()?).ok().filter(|zone| zone.iana_name().is_some()).map(Self::Named)
    }

    pub fn default_for(cx: &mut Context) -> Self {
        let chosen = cx.request_state::<ChosenZone>().0.clone();
        chosen.or_else(|| cx.settings_state::<ConfiguredZone>().0.clone()).unwrap_or_else(|| {
            let zone = cx.setting("date.timezone").and_then(|name| Self::named(&name)).unwrap_or(Self::UTC);
            cx.settings_state::<ConfiguredZone>().0.insert(zone).clone()
        })
    }

    /// Reads a zone in any of its spellings. Gives how many bytes it took, even if it is unknown.
    pub fn read(text: &[u8]) -> (Option<Self>, usize) {
        let span = |start: usize, test: fn(&u8) -> bool| start + text[start..].iter().copied().take_while(test).count();
        let mut start = span(0, |byte| b" \t(".contains(byte));
        if matches!(text[start..], [b'G', b'M', b'T', b'+' | b'-', ..]) {
            start += 3;
        }
        let (zone, end) = if let Some(sign @ (b'+' | b'-')) = text.get(start) {
            let end = span(start + 1, |byte| byte.is_ascii_digit() || *byte == b':');
            let offset = read_offset(&text[start + 1..end]);
            (offset.map(|offset| Self::Offset(if *sign == b'-' { -offset } else { offset })), end)
        } else {
            let end = span(start, |byte| byte.is_ascii_alphanumeric() || b"/_+-".contains(byte));
            let word = &text[start..end];
            let abbreviation = Abbreviation::find(word).filter(|known| !matches!(known.name, "UTC" | "UCT"));
            (abbreviation.map(Self::Abbreviation).or_else(|| Self::named(word)), end)
        };
        (zone, span(end, |byte| *byte == b')'))
    }

    /// PHP's `timezone_type`.
    pub fn kind(&self) -> i64 {
        match self {
            Self::Offset(_) => 1,
            Self::Abbreviation(_) => 2,
            Self::Named(_) => 3,
        }
    }

    pub fn name(&self) -> Str {
        match self {
            Self::Offset(offset) => {
                let mut name = StrBuf::new();
                write_offset(&mut name, *offset, ":");
                if offset % 60 != 0 {
                    name.push(b':');
                    crate::format::write_padded(&mut name, (offset.abs() % 60).into(), 2);
                }
                name.finish()
            }
            Self::Abbreviation(abbreviation) => abbreviation.name.into(),
            Self::Named(zone) => zone.iana_name().unwrap_or_default().into(),
        }
    }

    #[inline]
    pub fn offset_at(&self, seconds: i64) -> i32 {
        match self {
            Self::Offset(offset) => *offset,
            Self::Abbreviation(abbreviation) => abbreviation.offset,
            Self::Named(zone) => zone.to_offset(covered(seconds)).seconds(),
        }
    }

    pub fn is_dst_at(&self, seconds: i64) -> bool {
        match self {
            Self::Offset(_) => false,
            Self::Abbreviation(abbreviation) => abbreviation.is_dst,
            Self::Named(zone) => zone.to_offset_info(covered(seconds)).dst().is_dst(),
        }
    }

    pub fn write_abbreviation(&self, out: &mut StrBuf, seconds: i64) {
        match self {
            Self::Offset(offset) => {
                out.extend(b"GMT");
                write_offset(out, *offset, "");
            }
            Self::Abbreviation(abbreviation) => out.extend(abbreviation.name.as_bytes()),
            Self::Named(zone) => out.extend(zone.to_offset_info(covered(seconds)).abbreviation().as_bytes()),
        }
    }

    /// The instant at which wall clocks show a time. One that they skip is read with the offset from before.
    /// One that they repeat keeps `preferred` if it can, and otherwise has the offset in force when UTC reads the same.
    pub fn instant_of(&self, wall_seconds: i64, preferred: Option<i32>) -> i64 {
        let Self::Named(zone) = self else { return wall_seconds.wrapping_sub(self.offset_at(wall_seconds).into()) };
        let offset = match zone.to_ambiguous_timestamp(tz::Offset::UTC.to_datetime(covered(wall_seconds))).offset() {
            AmbiguousOffset::Unambiguous { offset } | AmbiguousOffset::Gap { before: offset, .. } => offset.seconds(),
            AmbiguousOffset::Fold { before, after } => preferred
                .filter(|offset| [before.seconds(), after.seconds()].contains(offset))
                .unwrap_or_else(|| self.offset_at(wall_seconds)),
        };
        wall_seconds.wrapping_sub(offset.into())
    }
}

/// The seconds in an offset after its sign.
fn read_offset(text: &[u8]) -> Option<i32> {
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse::<i32>().ok();
    let (hours, minutes, seconds): (&[u8], &[u8], &[u8]) = match text {
        [_] | [_, _] => (text, b"0", b"0"),
        [_, b':', _] | [_, b':', _, _] => (&text[..1], &text[2..], b"0"),
        [_, _, b':', _] | [_, _, b':', _, _] => (&text[..2], &text[3..], b"0"),
        [_, _, b':'] => (&text[..2], b"0", b"0"),
        [_, _, _] | [_, _, _, _] => (&text[..text.len() - 2], &text[text.len() - 2..], b"0"),
        [_, _, _, _, _, _] => (&text[..2], &text[2..4], &text[4..]),
        [_, _, b':', _, _, b':', _, _] => (&text[..2], &text[3..5], &text[6..]),
        _ => return None,
    };
    Some(number(hours)? * 3600 + number(minutes)? * 60 + number(seconds)?)
}
