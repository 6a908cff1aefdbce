//! Named character references.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::byte_set::span;

/// What a name stands for: a code point, and for a few names a second one.
pub(super) type Codes = (u32, Option<u32>);

pub(super) static BASIC: LazyLock<Entities> = LazyLock::new(|| Entities::parse("22 quot\n26 amp\n3C lt\n3E gt"));
pub(super) static HTML4: LazyLock<Entities> = LazyLock::new(|| Entities::parse(include_str!("html4.entities")));
pub(super) static HTML5: LazyLock<Entities> = LazyLock::new(|| Entities::parse(include_str!("html5.entities")));

/// The name that HTML 4 has for a code point.
pub fn html4_entity(point: u32) -> Option<&'static str> {
    HTML4.names.get(&(point, None)).copied()
}

/// The code point that a name stands for in HTML 4.
pub fn html4_character(name: &[u8]) -> Option<u32> {
    HTML4.codes.get(name).map(|codes| codes.0)
}

#[derive(Default)]
pub(super) struct Entities {
    pub(super) names: BTreeMap<Codes, &'static str>,
    pub(super) codes: HashMap<&'static [u8], Codes, foldhash::fast::FixedState>,
}

impl Entities {
    /// Each line has code points in hexadecimal, joined by `+`; the name to write for them; then others to accept.
    fn parse(table: &'static str) -> Self {
        let hex = |digits| u32::from_str_radix(digits, 16).expect("a code point");
        let mut entities = Self::default();
        for (codes, names) in table.lines().filter_map(|line| line.split_once(' ')) {
            let codes =
                codes.split_once('+').map_or_else(|| (hex(codes), None), |pair| (hex(pair.0), Some(hex(pair.1))));
            for name in names.split(' ') {
                entities.names.entry(codes).or_insert(name);
                entities.codes.insert(name.as_bytes(), codes);
            }
        }
        entities
    }
}

/// A well-formed reference, which need not stand for anything.
pub(super) enum Reference<'a> {
    Named(&'a [u8]),
    Numeric(u32),
}

impl<'a> Reference<'a> {
    /// Reads from an ampersand to a semicolon, and gives the length too.
    pub(super) fn parse(text: &'a [u8]) -> Option<(Self, usize)> {
        let (start, radix) = match text {
            [_, b'#', b'x' | b'X', ..] => (3, 16),
            [_, b'#', ..] => (2, 10),
            _ => (1, 36),
        };
        let end = start + span(&text[start..], |byte| char::from(byte).is_digit(radix));
        let body = (end > start && text.get(end) == Some(&b';')).then(|| &text[start..end])?;
        if start == 1 {
            return Some((Self::Named(body), end + 1));
        }
        let code = u32::from_str_radix(str::from_utf8(body).ok()?, radix).ok()?;
        (code <= char::MAX.into()).then_some((Self::Numeric(code), end + 1))
    }
}
