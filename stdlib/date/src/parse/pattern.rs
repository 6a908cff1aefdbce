//! The small pattern language in which the forms of a time are written.
//!
//! A small letter matches either case and a capital only itself. `[abc]` matches one of its bytes. Either may be
//! followed by `?`, `*` or `+`, which take all they can. `$` is the end of the text, and `%` starts a field:
//!
//! | field | matches |
//! | --- | --- |
//! | `%Y` `%y` `%2` `%X` | a year: of four digits, of up to four, of two, or with a sign |
//! | `%m` `%M` `%b` `%B` | a month: in digits, in two digits, by name, or by name or Roman numeral |
//! | `%d` `%D` `%j` | a day: with an optional suffix, in two digits, or of the year |
//! | `%V` `%w` | an ISO week, and a day in it |
//! | `%h` `%H` `%l` `%p` | an hour: in digits, in two digits, or up to 12; and `am` or `pm` |
//! | `%i` `%I` `%s` `%S` `%f` | minutes and seconds, in digits or in two digits; and a fraction |
//! | `%n` `%o` `%r` | an amount: in digits, as an ordinal or direction, or as a direction |
//! | `%u` `%a` | any unit, or only a day of the week |
//! | `%z` | what could be a zone's name |

use std::ops::{Index, RangeInclusive};

use super::words::{self, Vocabulary, prefixes};
use super::{decimal, fraction_micros, leading_digits, widen_year};

/// The longest run that a repetition takes, which keeps a parse linear.
const LONGEST_RUN: usize = 256;

/// Where a field's value goes.
#[derive(Clone, Copy)]
pub enum Slot {
    Year,
    Month,
    Day,
    Week,
    Hour,
    Minute,
    Second,
    Micros,
    Meridian,
    Amount,
    Unit,
}

#[derive(Clone, Copy, Default)]
pub struct Fields([Option<i64>; Slot::Unit as usize + 1]);

impl Index<Slot> for Fields {
    type Output = Option<i64>;

    fn index(&self, slot: Slot) -> &Option<i64> {
        &self.0[slot as usize]
    }
}

/// Whether a pattern can match a text that starts with this byte. It may say yes when it cannot.
pub fn may_start_with(pattern: &[u8], byte: u8) -> bool {
    let (set, after) = match pattern {
        [b'%', b'X', ..] => return b"+-".contains(&byte),
        [b'%', b'n', ..] => return !byte.is_ascii_alphabetic(),
        [b'%', b'z', ..] => return byte.is_ascii_alphabetic(),
        [b'%', field @ (b'b' | b'B' | b'o' | b'r' | b'u' | b'a' | b'p'), ..] => {
            let mut words = vocabularies(*field, &[byte]).1.iter().copied().flatten();
            return words.any(|(word, _)| word.as_bytes()[0] == byte.to_ascii_lowercase());
        }
        [b'%', ..] => return byte.is_ascii_digit(),
        [] => return true,
        _ => split_set(pattern),
    };
    is_member(set, byte) || matches!(after, [b'?' | b'*', rest @ ..] if may_start_with(rest, byte))
}

/// The bytes that a pattern's first item matches, and the rest of the pattern.
#[inline]
fn split_set(pattern: &[u8]) -> (&[u8], &[u8]) {
    let [b'[', inside @ ..] = pattern else { return pattern.split_at(1) };
    let end = inside.iter().take_while(|&&byte| byte != b']').count();
    (&inside[..end], &inside[end + 1..])
}

#[inline]
fn is_member(set: &[u8], byte: u8) -> bool {
    set.iter().any(|&member| member == byte || member == byte.to_ascii_lowercase())
}

/// Finds the longest start of a text that fits any of several patterns.
pub struct Matcher<'a> {
    text: &'a [u8],
    fields: Fields,
    /// The length of the longest match, which is zero until there is one.
    pub length: usize,
    pub best: Fields,
}

impl<'a> Matcher<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, fields: Fields::default(), length: 0, best: Fields::default() }
    }

    /// Whether a pattern gives a longer match than any before.
    pub fn improves_with(&mut self, pattern: &str) -> bool {
        let before = self.length;
        self.run(pattern.as_bytes(), 0);
        self.length > before
    }

    fn run(&mut self, mut pattern: &[u8], mut position: usize) {
        loop {
            let rest = &self.text[position..];
            let (set, after) = match pattern {
                [] | [b'$'] => {
                    if (pattern.is_empty() || rest.is_empty()) && position > self.length {
                        (self.length, self.best) = (position, self.fields);
                    }
                    return;
                }
                [b'%', field, after @ ..] => {
                    return read_field(*field, rest, &mut |slot, length, value| {
                        let earlier = self.fields.0[slot as usize].replace(value);
                        self.run(after, position + length);
                        self.fields.0[slot as usize] = earlier;
                    });
                }
                _ => split_set(pattern),
            };
            let (least, most);
            (least, most, pattern) = match after {
                [b'?', after @ ..] => (0, 1, after),
                [b'*', after @ ..] => (0, LONGEST_RUN, after),
                [b'+', after @ ..] => (1, LONGEST_RUN, after),
                _ => (1, 1, after),
            };
            let count = rest.iter().take(most).take_while(|&&byte| is_member(set, byte)).count();
            if count < least {
                return;
            }
            position += count;
        }
    }
}

/// Receives one reading of a field: its slot, its length and its value.
type Readings<'a> = dyn FnMut(Slot, usize, i64) + 'a;

/// Offers each way to read a field at the start of a text, the longer ones first.
fn read_field(field: u8, text: &[u8], offer: &mut Readings<'_>) {
    let mut number =
        |slot, widths, values| read_number(text, widths, values, |length, value| offer(slot, length, value));
    match field {
        b'Y' => number(Slot::Year, 4..=4, 0..=9999),
        b'm' => number(Slot::Month, 1..=2, 0..=12),
        b'M' => number(Slot::Month, 2..=2, 0..=12),
        b'D' => number(Slot::Day, 2..=2, 0..=31),
        b'j' => number(Slot::Day, 3..=3, 1..=366),
        b'V' => number(Slot::Week, 2..=2, 1..=53),
        b'w' => number(Slot::Day, 1..=1, 0..=7),
        b'h' => number(Slot::Hour, 1..=2, 0..=24),
        b'H' => number(Slot::Hour, 2..=2, 0..=24),
        b'l' => number(Slot::Hour, 1..=2, 1..=12),
        b'i' => number(Slot::Minute, 1..=2, 0..=59),
        b'I' => number(Slot::Minute, 2..=2, 0..=59),
        b's' => number(Slot::Second, 1..=2, 0..=60),
        b'S' => number(Slot::Second, 2..=2, 0..=60),
        b'y' | b'2' => read_number(text, if field == b'y' { 1..=4 } else { 2..=2 }, 0..=9999, |length, year| {
            offer(Slot::Year, length, if length < 4 { widen_year(year) } else { year });
        }),
        b'X' => {
            if let [sign @ (b'+' | b'-'), rest @ ..] = text {
                let sign = if *sign == b'-' { -1 } else { 1 };
                read_number(rest, 4..=18, 0..=i64::MAX, |length, year| offer(Slot::Year, length + 1, sign * year));
            }
        }
        b'd' => read_number(text, 1..=2, 0..=31, |length, day| {
            prefixes(words::DAY_SUFFIXES, &text[length..])
                .for_each(|(suffix, _)| offer(Slot::Day, length + suffix, day));
            offer(Slot::Day, length, day);
        }),
        b'f' => match leading_digits(text, LONGEST_RUN) {
            [] => {}
            digits => offer(Slot::Micros, digits.len(), fraction_micros(digits)),
        },
        b'n' => read_amount(text).into_iter().for_each(|(length, amount)| offer(Slot::Amount, length, amount)),
        b'z' => zone_name_length(text).into_iter().for_each(|length| offer(Slot::Amount, length, 0)),
        _ => read_word(field, text, offer),
    }
}

/// Where a field that is a word goes, and the words that it may be at the start of a text.
fn vocabularies(field: u8, text: &[u8]) -> (Slot, &'static [&'static Vocabulary]) {
    match field {
        b'B' if matches!(text, [b'I' | b'V' | b'X', ..]) => (Slot::Month, &[words::ROMAN_MONTHS]),
        b'b' | b'B' => (Slot::Month, &[words::MONTHS]),
        b'o' => (Slot::Amount, &[words::DIRECTIONS, words::ORDINALS]),
        b'r' => (Slot::Amount, &[words::DIRECTIONS]),
        b'u' => (Slot::Unit, &[words::UNITS, words::WEEKDAYS]),
        b'a' => (Slot::Unit, &[words::WEEKDAYS]),
        _ => (Slot::Meridian, &[words::MERIDIANS]),
    }
}

fn read_word(field: u8, text: &[u8], offer: &mut Readings<'_>) {
    if text.first().is_none_or(|first| first.is_ascii() && !first.is_ascii_alphabetic()) {
        return;
    }
    let (slot, vocabularies) = vocabularies(field, text);
    for (length, meaning) in vocabularies.iter().flat_map(|vocabulary| prefixes(vocabulary, text)) {
        match (slot, text.get(length)) {
            (Slot::Meridian, Some(b' ' | b'\t')) => offer(slot, length + 1, meaning),
            (Slot::Meridian, Some(_)) => {}
            (Slot::Unit, Some(b's' | b'S')) if meaning >= words::unit::MICROSECOND => offer(slot, length + 1, meaning),
            _ => offer(slot, length, meaning),
        }
    }
}

#[inline(always)]
fn read_number(
    text: &[u8],
    widths: RangeInclusive<usize>,
    values: RangeInclusive<i64>,
    mut offer: impl FnMut(usize, i64),
) {
    let digits = leading_digits(text, *widths.end());
    for length in (*widths.start()..=digits.len()).rev() {
        let value = decimal(&digits[..length]);
        if values.contains(&value) {
            offer(length, value);
        }
    }
}

/// Any number of signs, then perhaps spaces, then digits.
fn read_amount(text: &[u8]) -> Option<(usize, i64)> {
    let run = |start: usize, set: &[u8]| {
        start + text[start..].iter().take(LONGEST_RUN).take_while(|byte| set.contains(byte)).count()
    };
    let start = run(run(0, b"+-"), b" \t");
    let digits = Some(leading_digits(&text[start..], 13)).filter(|digits| !digits.is_empty())?;
    let sign = text[..start].iter().fold(1, |sign, &byte| if byte == b'-' { -sign } else { sign });
    Some((start + digits.len(), sign * decimal(digits)))
}

/// A capitalised word that is joined to others, as in `America/New_York`; or else up to six letters.
fn zone_name_length(text: &[u8]) -> Option<usize> {
    let letters =
        |start: usize| text.iter().skip(start).take(LONGEST_RUN).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let first = letters(0);
    let mut end = first;
    if first > 1 && text[0].is_ascii_uppercase() && (text.get(first) == Some(&b'/') || text[1].is_ascii_lowercase()) {
        while matches!(text.get(end), Some(b'/' | b'_' | b'-')) && letters(end + 1) > 0 {
            end += 1 + letters(end + 1);
        }
    }
    (first > 0).then_some(if end > first { end } else { first.min(6) })
}
