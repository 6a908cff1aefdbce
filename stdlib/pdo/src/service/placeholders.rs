//! Finding the placeholders in SQL, and writing it out with something else in their place.

use std::ops::Range;

use howdah_ext_api::linked::*;

use crate::driver::{Attempt, Fault, Placeholder};

bitflags::bitflags! {
    /// The constants of `Howdah\Pdo\Connection`.
    #[derive(Clone, Copy)]
    pub struct Dialect: i64 {
        const BACKSLASH_ESCAPES = 1;
        const HASH_COMMENTS = 2;
        const BACKTICK_QUOTES = 4;
        const DOLLAR_QUOTES = 8;
        const NUMBERED_PLACEHOLDERS = 16;
        const LETTER_BOOLEANS = 32;
    }
}

/// SQL, with its placeholders found.
pub struct Template {
    sql: Str,
    dialect: Dialect,
    /// The spans to replace, each with its index in `places`. One without is a doubled question mark.
    holes: Vec<(Range<usize>, Option<usize>)>,
    /// Each placeholder once.
    pub places: Vec<Placeholder>,
    /// The index of each name in `places`.
    names: Array,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

/// The length of the text from `start` up to and including `end`, or of all of it.
fn through(text: &[u8], start: usize, end: &[u8]) -> usize {
    memchr::memmem::find(&text[start..], end).map_or(text.len(), |at| start + at + end.len())
}

/// The length of the quotation that the text starts with.
fn quotation(text: &[u8], has_escapes: bool) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        let is_doubled = byte == text[0] && text.get(at + 1) == Some(&byte);
        if byte == text[0] && !is_doubled {
            return at + 1;
        }
        at += 1 + usize::from(is_doubled || has_escapes && byte == b'\\');
    }
    text.len()
}

impl Dialect {
    /// The length of the token that the text starts with, which is no placeholder.
    fn token(self, text: &[u8]) -> usize {
        let is_name = |byte| is_word(byte) || byte >= 0x80;
        match text {
            [b'\'' | b'"', ..] => quotation(text, self.contains(Self::BACKSLASH_ESCAPES)),
            [b'e' | b'E', b'\'', ..] => 1 + quotation(&text[1..], true),
            [b'`', ..] if self.contains(Self::BACKTICK_QUOTES) => quotation(text, false),
            [b'/', b'*', ..] => through(text, 2, b"*/"),
            [b'-', b'-', next, ..] if self.contains(Self::HASH_COMMENTS) && *next > b' ' => 1,
            [b'-', b'-', ..] => through(text, 2, b"\n"),
            [b'#', ..] if self.contains(Self::HASH_COMMENTS) => through(text, 1, b"\n"),
            [b'$', b'0'..=b'9', ..] => 1,
            [b'$', tag @ ..] if self.contains(Self::DOLLAR_QUOTES) => match 2 + run(tag, is_name) {
                length if text.get(length - 1) == Some(&b'$') => through(text, length, &text[..length]),
                _ => 1,
            },
            [sign @ (b':' | b'?'), ..] => run(text, |byte| byte == *sign),
            [first, ..] if is_name(*first) => run(text, |byte| is_name(byte) || byte == b'$'),
            _ => 1,
        }
    }
}

impl Template {
    pub fn parse(sql: &Str, dialect: Dialect) -> Self {
        let mut template =
            Self { sql: sql.clone(), dialect, holes: Vec::new(), places: Vec::new(), names: Array::new() };
        let mut at = if memchr::memchr2(b'?', b':', sql).is_some() { 0 } else { sql.len() };
        while at < sql.len() {
            let text = &sql[at..];
            let (length, index) = match text {
                [b'?', b'?', ..] if dialect.contains(Dialect::NUMBERED_PLACEHOLDERS) => (2, None),
                [b'?', rest @ ..] if !rest.starts_with(b"?") => {
                    (1, Some(template.add(Placeholder::Position(template.places.len() as i64))))
                }
                // A colon after a word is part of something else, such as the slice in `list[low:high]`.
                [b':', first, ..] if is_word(*first) && !sql[..at].last().is_some_and(u8::is_ascii_alphanumeric) => {
                    let length = 1 + run(&text[1..], is_word);
                    (length, Some(template.add(Placeholder::Name(Str::new(&text[..length])))))
                }
                _ => {
                    at += dialect.token(text);
                    continue;
                }
            };
            template.holes.push((at..at + length, index));
            at += length;
        }
        template
    }

    fn add(&mut self, place: Placeholder) -> usize {
        self.index(&place).unwrap_or_else(|| {
            if let Placeholder::Name(name) = &place {
                self.names.set(name, self.places.len());
            }
            self.places.push(place);
            self.places.len() - 1
        })
    }

    /// The index of a placeholder in `places`.
    pub fn index(&self, place: &Placeholder) -> Option<usize> {
        let index = match place {
            Placeholder::Position(position) => *position,
            Placeholder::Name(name) => self.names.get(name)?.as_int()?,
        };
        usize::try_from(index).ok().filter(|&index| index < self.places.len())
    }

    pub fn check(&self) -> Attempt {
        let is_mixed = (1..self.places.len()).contains(&self.names.len());
        if is_mixed { Err(Fault::new("HY093", "mixed named and positional parameters")) } else { Ok(()) }
    }

    /// The SQL with what `write` makes of each placeholder's index.
    pub fn fill(&self, mut write: impl FnMut(&mut Vec<u8>, usize)) -> Str {
        if self.holes.is_empty() {
            return self.sql.clone();
        }
        let (mut sql, mut copied) = (Vec::with_capacity(self.sql.len() + 8 * self.holes.len()), 0);
        for (span, index) in &self.holes {
            sql.extend_from_slice(&self.sql[copied..span.start]);
            match index {
                Some(index) => write(&mut sql, *index),
                None => sql.push(b'?'),
            }
            copied = span.end;
        }
        sql.extend_from_slice(&self.sql[copied..]);
        Str::new(&sql)
    }

    /// The SQL with the database's own placeholders.
    pub fn native(&self) -> Str {
        let is_numbered = self.dialect.contains(Dialect::NUMBERED_PLACEHOLDERS);
        self.fill(|sql, index| if is_numbered { sql.extend(cat!("$", index + 1)) } else { sql.push(b'?') })
    }

    /// The index of the value for each of the database's own parameters.
    pub fn native_order(&self) -> Vec<usize> {
        if self.dialect.contains(Dialect::NUMBERED_PLACEHOLDERS) {
            return (0..self.places.len()).collect();
        }
        self.holes.iter().filter_map(|(_, index)| *index).collect()
    }
}
