//! Decoded text, and positions in it.

use std::ops::Range;

use howdah_ext_api::linked::{Str, StrBuf};

/// Stands for a sequence that could not be decoded. UTF-8 has no such byte.
pub(crate) const INVALID: u8 = 0xff;

/// UTF-8, except that it may hold [`INVALID`], which counts as a character.
#[derive(Clone)]
pub(crate) struct Text(pub(crate) Str);

#[inline]
pub(crate) fn starts_character(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// How many characters there are in a part of a text.
#[inline]
pub(crate) fn count(bytes: &[u8]) -> usize {
    // Sums that fit in a byte are what the compiler turns into vector code.
    let count_block = |block: &[u8]| block.iter().map(|&byte| u8::from(starts_character(byte))).sum::<u8>();
    bytes.chunks(192).map(|block| usize::from(count_block(block))).sum()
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

/// The part of `len` items that an offset and a length select, each counting from the end if it is negative.
pub(crate) fn window(len: usize, offset: i64, length: Option<i64>) -> Range<usize> {
    let clamp = |len: usize, offset: i64| {
        if offset < 0 { len.saturating_add_signed(offset as isize) } else { len.min(offset as usize) }
    };
    let start = clamp(len, offset);
    start..length.map_or(len, |length| start + clamp(len - start, length))
}

impl Text {
    /// `None` stands for what could not be decoded.
    pub(crate) fn characters(&self) -> impl Iterator<Item = Option<char>> + Clone {
        self.0
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars().map(Some).chain(chunk.invalid().first().map(|_| None)))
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
        let index = if offset < 0 { count(self).checked_add_signed(offset as isize)? } else { offset as usize };
        let at = skip(self, index);
        (at < self.len() || index == count(self)).then_some(at)
    }
}

pub(crate) fn push(out: &mut StrBuf, character: Option<char>) {
    match character {
        Some(character) => out.push_char(character),
        None => out.push(INVALID),
    }
}

impl FromIterator<Option<char>> for Text {
    fn from_iter<I: IntoIterator<Item = Option<char>>>(characters: I) -> Self {
        let characters = characters.into_iter();
        let mut out = StrBuf::with_capacity(characters.size_hint().0 + 16);
        characters.for_each(|character| push(&mut out, character));
        Self(out.finish())
    }
}

impl std::ops::Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}
