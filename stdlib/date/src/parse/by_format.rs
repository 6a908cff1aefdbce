//! `createFromFormat`: reading a time whose layout is given in the letters of `date`.

use howdah_ext_api::linked::{Context, Result as Thrown, Str};

use super::words::{self, Vocabulary, prefixes};
use super::{Clock, Parsed, apply_meridian, decimal, fraction_micros, leading_digits, widen_year};
use crate::calendar::{Civil, day_number};
use crate::relative::Search;
use crate::zone::Zone;

const SEPARATORS: &[u8] = b";:/.,-()";
const NUMERIC_LETTERS: &[u8] = b"djzmnyYghGHisuv";

type Outcome<T = ()> = Result<T, &'static str>;

struct Reader<'a> {
    rest: &'a [u8],
    parsed: Parsed,
    /// After `|`, what the text leaves out is that of 1970's first instant, and not of the present.
    resets_missing: bool,
    allows_trailing: bool,
}

/// Reads the text in a builtin's second argument.
pub fn parse_format(cx: &mut Context, format: &Str, text: &Str) -> Thrown<Parsed> {
    if text.contains(&0) {
        return Err(cx.argument_error(2, "must not contain any null bytes"));
    }
    let mut reader = Reader { rest: text, parsed: Parsed::default(), resets_missing: false, allows_trailing: false };
    let mut letters = format.iter().copied();
    while let Some(letter) = letters.next() {
        let position = text.len() - reader.rest.len();
        if reader.rest.is_empty() && !b"!|+*".contains(&letter) {
            reader.parsed.problems.errors.push((position, "Not enough data available to satisfy format"));
            break;
        }
        if NUMERIC_LETTERS.contains(&letter) && !reader.rest[0].is_ascii_digit() {
            reader.parsed.problems.errors.push((position, "Unexpected data found."));
        }
        let outcome = if letter == b'\\' { reader.read_escaped(letters.next()) } else { reader.read(letter) };
        reader.parsed.problems.errors.extend(outcome.err().map(|message| (position, message)));
    }
    Ok(reader.finish(text.len()))
}

impl<'a> Reader<'a> {
    fn finish(mut self, length: usize) -> Parsed {
        let (parsed, position) = (&mut self.parsed, length - self.rest.len());
        if !self.rest.is_empty() {
            let problems =
                if self.allows_trailing { &mut parsed.problems.warnings } else { &mut parsed.problems.errors };
            problems.push((position, "Trailing data"));
        }
        if self.resets_missing {
            (parsed.year, parsed.month, parsed.day) =
                (parsed.year.or(Some(1970)), parsed.month.or(Some(1)), parsed.day.or(Some(1)));
            parsed.clock.get_or_insert_default();
        }
        parsed.check_ranges(position);
        self.parsed
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        self.rest.split_off(..length).unwrap_or_default()
    }

    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|byte| test(byte)).count())
    }

    /// The next digits, after whatever else is in the way.
    fn digits(&mut self, least: usize, most: usize, complaint: &'static str) -> Outcome<&'a [u8]> {
        self.take_while(|byte| !byte.is_ascii_digit());
        Some(self.take(leading_digits(self.rest, most).len())).filter(|digits| digits.len() >= least).ok_or(complaint)
    }

    fn number(&mut self, least: usize, most: usize, complaint: &'static str) -> Outcome<i64> {
        self.digits(least, most, complaint).map(decimal)
    }

    fn signed_number(&mut self, most: usize, complaint: &'static str) -> Outcome<i64> {
        let signs = self.take_while(|byte| b"+-".contains(byte));
        let number = self.number(1, most, complaint)?;
        Ok(signs.iter().fold(number, |number, &sign| if sign == b'-' { number.wrapping_neg() } else { number }))
    }

    fn word(&mut self, vocabularies: &[&Vocabulary], complaint: &'static str) -> Outcome<i64> {
        let word = self.take_while(u8::is_ascii_alphabetic);
        let mut known = vocabularies.iter().flat_map(|vocabulary| prefixes(vocabulary, word));
        known.find(|&(length, _)| length == word.len()).map(|(_, meaning)| meaning).ok_or(complaint)
    }

    fn prefix(&mut self, vocabulary: &Vocabulary, complaint: &'static str) -> Outcome<i64> {
        let (length, meaning) = prefixes(vocabulary, self.rest).max().ok_or(complaint)?;
        self.take(length);
        Ok(meaning)
    }

    fn one_of(&mut self, bytes: &[u8], complaint: &'static str) -> Outcome {
        self.rest.first().filter(|byte| bytes.contains(byte)).map(|_| self.rest = &self.rest[1..]).ok_or(complaint)
    }

    fn read_escaped(&mut self, literal: Option<u8>) -> Outcome {
        self.one_of(&[literal.ok_or("Escaped character expected")?], "The escaped character could not be found")
    }

    fn read(&mut self, letter: u8) -> Outcome {
        match letter {
            b'd' | b'j' => self.parsed.day = Some(self.number(1, 2, "A two digit day could not be found")?),
            b'S' => _ = self.prefix(words::DAY_SUFFIXES, "A two digit suffix could not be found")?,
            b'D' | b'l' => {
                let weekday = self.word(&[words::WEEKDAYS], "A textual day could not be found")?;
                (self.parsed.relative.weekday, self.parsed.relative.search) = (Some(weekday), Search::FromToday);
                self.parsed.has_relative = true;
            }
            b'z' => {
                let day = self.number(1, 3, "A three digit day-of-year could not be found");
                let year = self.parsed.year.ok_or("A 'day of year' can only come after a year has been found")?;
                self.set_date(Civil::default().on_day(day_number(year, 1, day? + 1)));
            }
            b'm' | b'n' => self.parsed.month = Some(self.number(1, 2, "A two digit month could not be found")?),
            b'M' | b'F' => {
                self.parsed.month =
                    Some(self.word(&[words::MONTHS, words::ROMAN_MONTHS], "A textual month could not be found")?);
            }
            b'y' => self.parsed.year = Some(widen_year(self.number(1, 2, "A two digit year could not be found")?)),
            b'Y' => self.parsed.year = Some(self.number(1, 4, "A four digit year could not be found")?),
            b'x' | b'X' => {
                self.parsed.year = Some(self.signed_number(19, "An expanded digit year could not be found")?)
            }
            b'U' => {
                let civil = Civil::from_seconds(self.signed_number(24, "Found unexpected data")?);
                self.set_date(civil);
                let clock = self.parsed.clock.get_or_insert_default();
                (clock.hour, clock.minute, clock.second) = (civil.hour, civil.minute, civil.second);
                (self.parsed.zone, self.parsed.zones) = (Some(Zone::Offset(0)), 1);
            }
            b'e' | b'P' | b'p' | b'T' | b'O' => {
                let (zone, length) = Zone::read(self.rest);
                self.take(length);
                self.parsed.zones = 1;
                self.parsed.zone = Some(zone.ok_or("The timezone could not be found in the database")?);
            }
            b'g' | b'h' | b'G' | b'H' | b'a' | b'A' | b'i' | b's' | b'u' | b'v' => self.read_clock(letter)?,
            _ => self.read_punctuation(letter)?,
        }
        Ok(())
    }

    fn set_date(&mut self, date: Civil) {
        (self.parsed.year, self.parsed.month, self.parsed.day) = (Some(date.year), Some(date.month), Some(date.day));
    }

    fn read_clock(&mut self, letter: u8) -> Outcome {
        const TOO_LATE: &str = "Hour cannot be higher than 12";
        let mut clock = self.parsed.clock.unwrap_or_default();
        match letter {
            b'i' => clock.minute = self.number(2, 2, "A two digit minute could not be found")?,
            b's' => clock.second = self.number(2, 2, "A two digit second could not be found")?,
            b'u' => clock.micros = fraction_micros(self.digits(1, 6, "A six digit microsecond could not be found")?),
            b'v' => {
                clock.micros = fraction_micros(self.digits(1, 3, "A three digit millisecond could not be found")?)
            }
            b'a' | b'A' if self.parsed.times == 0 => {
                let _ = self.prefix(words::MERIDIANS, "");
                return Err("Meridian can only come after an hour has been found");
            }
            b'a' | b'A' => {
                clock.hour =
                    apply_meridian(clock.hour, self.prefix(words::MERIDIANS, "A meridian could not be found")? == 1)
            }
            _ => (clock.hour, self.parsed.times) = (self.number(1, 2, "A two digit hour could not be found")?, 1),
        }
        self.parsed.clock = Some(clock);
        if matches!(letter, b'g' | b'h') && clock.hour > 12 { Err(TOO_LATE) } else { Ok(()) }
    }

    fn read_punctuation(&mut self, letter: u8) -> Outcome {
        match letter {
            b' ' => {
                let spaces = [" ", "\t", "\u{a0}", "\u{202f}"];
                while let Some(rest) = spaces.iter().find_map(|space| self.rest.strip_prefix(space.as_bytes())) {
                    self.rest = rest;
                }
            }
            b'#' => self.one_of(SEPARATORS, "The separation symbol ([;:/.,-]) could not be found")?,
            _ if SEPARATORS.contains(&letter) => self.one_of(&[letter], "The separation symbol could not be found")?,
            b'!' => {
                self.set_date(Civil::from_seconds(0));
                (self.parsed.clock, self.parsed.zone, self.parsed.times) = (Some(Clock::default()), None, 1);
            }
            b'|' => self.resets_missing = true,
            b'+' => self.allows_trailing = true,
            b'?' => _ = self.take(1),
            b'*' => {
                self.take(1);
                self.take_while(|byte| !b" \t.,:;/-0123456789".contains(byte));
            }
            _ if self.take(1) != [letter] => return Err("The format separator does not match"),
            _ => {}
        }
        Ok(())
    }
}
