//! Decoded text, and positions in it.

use std::ops::Range;

use howdah_ext_api::linked::{Str, StrBuf};

use crate::codec::BAD;
use crate::codec::unicode::write_utf8;

/// Stands for a sequence that could not be decoded. UTF-8 has no such byte.
pub(crate) const INVALID: u8 = 0xff;

/// UTF-8, except that it may hold surrogates, and [`INVALID`], which counts as a character.
#[derive(Clone)]
pub(crate) struct Text(pub(crate) Str);

#[inline]
pub(crate) fn starts_character(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// How many characters there are in a part of a text.
#[inline]
pub(crate) fn count(bytes: &[u8]) -> usize {
    bytecount::num_chars(bytes)
}

/// Where the character after the first `skipped` starts, or else the end.
pub(crate) fn skip(bytes: &[u8], mut skipped: usize) -> usize {
    let mut at = 0;
    // No character is shorter than a byte, so that many bytes can always be counted in bulk.
    while skipped >= 8 && at < bytes.len() {
        let end = bytes.len().min(at.saturating_add(skipped));
        skipped -= count(&bytes[at..end]);
        at = end;
    }
    (at..bytes.len()).filter(|&at| starts_character(bytes[at])).nth(skipped).unwrap_or(bytes.len())
}

/// The point that a part of a text starts with, and its length.
#[inline]
pub(crate) fn first_point(bytes: &[u8]) -> Option<(u32, usize)> {
    let join =
        |lead: u8, tail: &[u8]| tail.iter().fold(lead.into(), |point: u32, byte| point << 6 | u32::from(byte & 0x3f));
    Some(match *bytes {
        [] => return None,
        [byte @ ..0x80, ..] => (byte.into(), 1),
        [lead @ 0xc0..0xe0, a, ..] => (join(lead & 0x1f, &[a]), 2),
        [lead @ 0xe0..0xf0, a, b, ..] => (join(lead & 0x0f, &[a, b]), 3),
        [lead @ 0xf0..0xf8, a, b, c, ..] => (join(lead & 0x07, &[a, b, c]), 4),
        _ => (BAD, 1),
    })
}

/// The part of `len` items that an offset and a length select, each counting from the end if it is negative.
pub(crate) fn window(len: usize, offset: i64, length: Option<i64>) -> Range<usize> {
    let clamp = |len: usize, offset: i64| {
        if offset < 0 { len.saturating_add_signed(offset as isize) } else { len.min(offset as usize) }
    };
    let start = clamp(len, offset);
    start..length.map_or(len, |length| start + clamp(len - start, length))
}

impl Text {
    pub(crate) fn of(points: &[u32]) -> Self {
        let mut out = StrBuf::with_capacity(points.len() + points.len() / 2);
        points.iter().for_each(|&point| write_utf8(point, &mut out).unwrap_or_else(|| out.push(INVALID)));
        Self(out.finish())
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = u32> {
        let mut rest = &**self;
        std::iter::from_fn(move || {
            let (point, len) = first_point(rest)?;
            rest = &rest[len..];
            Some(point)
        })
    }

    #[inline]
    pub(crate) fn slice(&self, range: impl std::slice::SliceIndex<[u8], Output = [u8]>) -> Self {
        Self(self.0.slice(range))
    }

    /// As `substr`, in characters.
    #[inline]
    pub(crate) fn substring(&self, offset: i64, length: Option<i64>) -> Self {
        let counts_from_end = offset < 0 || length.is_some_and(|length| length < 0);
        let wanted = window(if counts_from_end { count(self) } else { self.len() }, offset, length);
        let start = skip(self, wanted.start);
        self.slice(start..length.map_or(self.len(), |_| start + skip(&self[start..], wanted.len())))
    }

    /// The byte position of a character's offset, if that is within the text or at its end.
    pub(crate) fn position(&self, offset: i64) -> Option<usize> {
        if offset == 0 {
            return Some(0);
        }
        let index = if offset < 0 { count(self).checked_add_signed(offset as isize)? } else { offset as usize };
        let at = skip(self, index);
        (at < self.len() || index == count(self)).then_some(at)
    }
}

impl std::ops::Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}
