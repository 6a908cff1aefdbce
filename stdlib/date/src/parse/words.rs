//! The English words that times are written with.

/// Words in lower case, each with its meaning.
pub type Vocabulary = [(&'static str, i64)];

/// What a relative amount counts. Below these are the days of the week, from 0 for Sunday.
pub mod unit {
    pub const MICROSECOND: i64 = 7;
    pub const MILLISECOND: i64 = 8;
    pub const SECOND: i64 = 9;
    pub const MINUTE: i64 = 10;
    pub const HOUR: i64 = 11;
    pub const DAY: i64 = 12;
    pub const WEEK: i64 = 13;
    pub const FORTNIGHT: i64 = 14;
    pub const MONTH: i64 = 15;
    pub const YEAR: i64 = 16;
    pub const WORKING_DAY: i64 = 17;
}

#[rustfmt::skip]
pub const MONTHS: &Vocabulary = &[
    ("january", 1), ("february", 2), ("march", 3), ("april", 4), ("may", 5), ("june", 6), ("july", 7), ("august", 8),
    ("september", 9), ("october", 10), ("november", 11), ("december", 12),
    ("jan", 1), ("feb", 2), ("mar", 3), ("apr", 4), ("jun", 6), ("jul", 7), ("aug", 8), ("sep", 9), ("sept", 9),
    ("oct", 10), ("nov", 11), ("dec", 12),
];

/// Free text must have these in capitals.
#[rustfmt::skip]
pub const ROMAN_MONTHS: &Vocabulary = &[
    ("i", 1), ("ii", 2), ("iii", 3), ("iv", 4), ("v", 5), ("vi", 6), ("vii", 7), ("viii", 8), ("ix", 9), ("x", 10),
    ("xi", 11), ("xii", 12),
];

#[rustfmt::skip]
pub const WEEKDAYS: &Vocabulary = &[
    ("sunday", 0), ("monday", 1), ("tuesday", 2), ("wednesday", 3), ("thursday", 4), ("friday", 5), ("saturday", 6),
    ("sun", 0), ("mon", 1), ("tue", 2), ("tues", 2), ("wed", 3), ("wednes", 3), ("thu", 4), ("thur", 4), ("thurs", 4),
    ("fri", 5), ("sat", 6),
    ("sundays", 0), ("mondays", 1), ("tuesdays", 2), ("wednesdays", 3), ("thursdays", 4), ("fridays", 5),
    ("saturdays", 6),
];

/// Each may also take an `s`.
#[rustfmt::skip]
pub const UNITS: &Vocabulary = &[
    ("usec", unit::MICROSECOND), ("µsec", unit::MICROSECOND), ("µs", unit::MICROSECOND),
    ("microsecond", unit::MICROSECOND),
    ("ms", unit::MILLISECOND), ("msec", unit::MILLISECOND), ("millisecond", unit::MILLISECOND),
    ("sec", unit::SECOND), ("second", unit::SECOND), ("min", unit::MINUTE), ("minute", unit::MINUTE),
    ("hour", unit::HOUR), ("day", unit::DAY), ("week", unit::WEEK),
    ("fortnight", unit::FORTNIGHT), ("forthnight", unit::FORTNIGHT),
    ("month", unit::MONTH), ("year", unit::YEAR), ("weekday", unit::WORKING_DAY),
];

pub const DIRECTIONS: &Vocabulary = &[("next", 1), ("last", -1), ("previous", -1), ("this", 0)];

#[rustfmt::skip]
pub const ORDINALS: &Vocabulary = &[
    ("first", 1), ("second", 2), ("third", 3), ("fourth", 4), ("fifth", 5), ("sixth", 6), ("seventh", 7), ("eight", 8),
    ("eighth", 8), ("ninth", 9), ("tenth", 10), ("eleventh", 11), ("twelfth", 12),
];

/// 1 for the afternoon.
#[rustfmt::skip]
pub const MERIDIANS: &Vocabulary = &[
    ("am", 0), ("a.m", 0), ("am.", 0), ("a.m.", 0), ("pm", 1), ("p.m", 1), ("pm.", 1), ("p.m.", 1),
];

pub const DAY_SUFFIXES: &Vocabulary = &[("st", 0), ("nd", 0), ("rd", 0), ("th", 0)];

/// The length and meaning of each word that a text starts with, in any case of letters.
pub fn prefixes<'a>(vocabulary: &'a Vocabulary, text: &'a [u8]) -> impl Iterator<Item = (usize, i64)> + 'a {
    let initial = text.first().map(u8::to_ascii_lowercase).filter(|initial| !initial.is_ascii_digit());
    let candidates = if initial.is_some() { vocabulary } else { &[] };
    let candidates = candidates.iter().filter(move |(word, _)| word.bytes().next() == initial);
    let found = candidates
        .filter(|(word, _)| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes())));
    found.map(|&(word, meaning)| (word.len(), meaning))
}
