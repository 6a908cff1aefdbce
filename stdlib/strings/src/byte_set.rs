//! Sets of bytes, for scanning.

use howdah_ext_api::linked::{Context, Result};

/// A table rather than a bit mask, so that a test is one load.
#[derive(Clone)]
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const EMPTY: Self = Self([false; 256]);
    pub(crate) const ALPHANUMERIC: Self =
        Self::EMPTY.with_range(b'0', b'9').with_range(b'A', b'Z').with_range(b'a', b'z');

    #[inline]
    pub(crate) const fn of(bytes: &[u8]) -> Self {
        Self::EMPTY.with(bytes)
    }

    #[inline]
    pub(crate) const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.insert(*byte);
            bytes = rest;
        }
        self
    }

    pub(crate) const fn with_range(mut self, first: u8, last: u8) -> Self {
        let mut byte = first as usize;
        while byte <= last as usize {
            self.0[byte] = true;
            byte += 1;
        }
        self
    }

    pub(crate) const fn complement(mut self) -> Self {
        let mut byte = 0;
        while byte < self.0.len() {
            self.0[byte] = !self.0[byte];
            byte += 1;
        }
        self
    }

    /// Reads a list of characters in which `a..z` is a range, as `trim` and `addcslashes` take.
    #[inline]
    pub(crate) fn parse(cx: &mut Context, list: &[u8]) -> Result<Self> {
        if has_range(list) { Self::parse_ranges(cx, list) } else { Ok(Self::of(list)) }
    }

    fn parse_ranges(cx: &mut Context, list: &[u8]) -> Result<Self> {
        let (mut set, mut at) = (Self::EMPTY, 0);
        while at < list.len() {
            match list[at..] {
                [first, b'.', b'.', last, ..] if first <= last => {
                    set = set.with_range(first, last);
                    at += 3;
                }
                [b'.', b'.', ..] => cx.warn(range_problem(list[..at].last(), list.get(at + 2)))?,
                _ => set.insert(list[at]),
            }
            at += 1;
        }
        Ok(set)
    }

    #[inline(always)]
    pub(crate) const fn insert(&mut self, byte: u8) {
        self.0[byte as usize] = true;
    }

    #[inline(always)]
    pub(crate) const fn contains(&self, byte: u8) -> bool {
        self.0[byte as usize]
    }

    /// The position of the first byte that is in the set.
    #[inline]
    pub(crate) fn find_in(&self, bytes: &[u8]) -> Option<usize> {
        // One branch for four bytes, since most bytes of most strings are passed over.
        let is_clear = |block: &&[u8; 4]| !block.iter().fold(false, |found, &byte| found | self.contains(byte));
        let skipped = 4 * bytes.as_chunks().0.iter().take_while(is_clear).count();
        bytes[skipped..].iter().position(|&byte| self.contains(byte)).map(|at| skipped + at)
    }

    /// How many bytes at the start are in the set.
    #[inline]
    pub(crate) fn span(&self, bytes: &[u8]) -> usize {
        span(bytes, |byte| self.contains(byte))
    }
}

/// Whether a list of characters uses `..`.
#[inline]
pub(crate) fn has_range(list: &[u8]) -> bool {
    list.windows(2).any(|pair| pair == b"..")
}

fn range_problem(left: Option<&u8>, right: Option<&u8>) -> &'static str {
    match (left, right) {
        (None, _) => "Invalid '..'-range, no character to the left of '..'",
        (_, None) => "Invalid '..'-range, no character to the right of '..'",
        _ if left > right => "Invalid '..'-range, '..'-range needs to be incrementing",
        _ => "Invalid '..'-range",
    }
}

/// How many bytes at the start pass a test.
#[inline]
pub(crate) fn span(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !test(byte)).unwrap_or(bytes.len())
}

/// How many decimal digits there are at the start.
#[inline]
pub(crate) fn digit_span(bytes: &[u8]) -> usize {
    span(bytes, |byte| byte.is_ascii_digit())
}

/// C's `isspace`, which unlike Rust's test includes the vertical tab.
#[inline(always)]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}
