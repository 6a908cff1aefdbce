//! The format letters of `date`.

use howdah_ext_api::linked::*;

use crate::calendar::{Civil, DAY_NAMES, MONTH_NAMES, SECONDS_PER_DAY, days_in_month, is_leap_year};
use crate::moment::Moment;
use crate::zone::write_offset;

/// Writes a number with zeros in front, up to a width that counts its sign.
#[inline]
pub fn write_padded(out: &mut StrBuf, number: i64, width: usize) {
    if width == 2 && (0..100).contains(&number) {
        return out.extend(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]);
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number.unsigned_abs()).as_bytes();
    if number < 0 {
        out.push(b'-');
    }
    out.fill(b'0', width.saturating_sub(digits.len() + usize::from(number < 0)));
    out.extend(digits);
}

/// A moment with its calendar fields worked out.
pub struct Formatter<'a> {
    moment: &'a Moment,
    offset: i32,
    pub civil: Civil,
    abbreviation: Option<&'static str>,
}

impl<'a> Formatter<'a> {
    pub fn new(moment: &'a Moment) -> Self {
        let offset = moment.offset();
        Self {
            moment,
            offset,
            civil: Civil::from_seconds(moment.seconds.wrapping_add(offset.into())),
            abbreviation: None,
        }
    }

    /// The `gm` functions call their zone UTC, yet abbreviate that as GMT.
    pub fn with_gmt(self) -> Self {
        Self { abbreviation: Some("GMT"), ..self }
    }

    pub fn format(&self, format: &[u8]) -> Str {
        let mut out = StrBuf::with_capacity(format.len() * 2 + 8);
        self.write(&mut out, format);
        out.finish()
    }

    pub fn write(&self, out: &mut StrBuf, format: &[u8]) {
        let mut letters = format.iter().copied();
        while let Some(letter) = letters.next() {
            match letter {
                b'\\' => out.push(letters.next().unwrap_or(0)),
                _ if !letter.is_ascii_alphabetic() => out.push(letter),
                _ => self.write_letter(out, letter),
            }
        }
    }

    /// The value of a letter that stands for a number, and the width that it is padded to.
    #[inline]
    pub fn number(&self, letter: u8) -> Option<(i64, usize)> {
        let (civil, moment) = (self.civil, self.moment);
        Some(match letter {
            b'd' => (civil.day, 2),
            b'j' => (civil.day, 1),
            b'w' => (civil.weekday(), 1),
            b'N' => ((civil.weekday() + 6) % 7 + 1, 1),
            b'z' => (civil.day_of_year(), 1),
            b'W' => (civil.iso_week().1, 2),
            b'o' => (civil.iso_week().0, 1),
            b'm' => (civil.month, 2),
            b'n' => (civil.month, 1),
            b't' => (days_in_month(civil.year, civil.month), 1),
            b'L' => (is_leap_year(civil.year).into(), 1),
            b'y' => (civil.year % 100, 2),
            b'Y' => (civil.year, 4 + usize::from(civil.year < 0)),
            b'B' => ((moment.seconds % SECONDS_PER_DAY + 3600).rem_euclid(SECONDS_PER_DAY) * 10 / 864, 3),
            b'g' => ((civil.hour + 11) % 12 + 1, 1),
            b'h' => ((civil.hour + 11) % 12 + 1, 2),
            b'G' => (civil.hour, 1),
            b'H' => (civil.hour, 2),
            b'i' => (civil.minute, 2),
            b's' => (civil.second, 2),
            b'u' => (moment.micros, 6),
            b'v' => (moment.micros / 1000, 3),
            b'I' => (moment.zone.is_dst_at(moment.seconds).into(), 1),
            b'Z' => (self.offset.into(), 1),
            b'U' => (moment.seconds, 1),
            _ => return None,
        })
    }

    fn word(&self, letter: u8) -> Option<&'static str> {
        let civil = self.civil;
        Some(match letter {
            b'l' => DAY_NAMES[civil.weekday() as usize],
            b'D' => &DAY_NAMES[civil.weekday() as usize][..3],
            b'F' => MONTH_NAMES[civil.month as usize - 1],
            b'M' => &MONTH_NAMES[civil.month as usize - 1][..3],
            b'T' => self.abbreviation?,
            b'a' => ["am", "pm"][usize::from(civil.hour >= 12)],
            b'A' => ["AM", "PM"][usize::from(civil.hour >= 12)],
            b'S' => match civil.day {
                1 | 21 | 31 => "st",
                2 | 22 => "nd",
                3 | 23 => "rd",
                _ => "th",
            },
            _ => return None,
        })
    }

    fn write_letter(&self, out: &mut StrBuf, letter: u8) {
        if let Some((number, width)) = self.number(letter) {
            return write_padded(out, number, width);
        }
        if let Some(word) = self.word(letter) {
            return out.extend(word.as_bytes());
        }
        match letter {
            b'x' | b'X' => {
                self.write(out, if self.civil.year >= if letter == b'x' { 10_000 } else { 0 } { b"+Y" } else { b"Y" })
            }
            b'e' => out.extend(&self.moment.zone.name()),
            b'T' => self.moment.zone.write_abbreviation(out, self.moment.seconds),
            b'p' if self.offset == 0 && matches!(&*self.format(b"T"), b"UTC" | b"Z" | b"GMT+0000")
                || self.abbreviation.is_some() =>
            {
                out.push(b'Z')
            }
            b'P' | b'p' => write_offset(out, self.offset, ":"),
            b'O' => write_offset(out, self.offset, ""),
            b'c' => self.write_with_short_year(out, b"", br"-m-d\TH:i:sP"),
            b'r' => self.write_with_short_year(out, b"D, d M ", b" H:i:s O"),
            _ => out.push(letter),
        }
    }

    /// Unlike `Y`, the year of a whole date counts a minus sign as one of its four places.
    fn write_with_short_year(&self, out: &mut StrBuf, before: &[u8], after: &[u8]) {
        self.write(out, before);
        write_padded(out, self.civil.year, 4);
        self.write(out, after);
    }
}
