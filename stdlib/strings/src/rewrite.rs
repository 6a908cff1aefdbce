//! The loops behind escaping and unescaping: runs of plain bytes are copied whole.

use howdah_ext_api::linked::{Str, StrBuf, block};

use crate::byte_set::ByteSet;

pub(crate) const LOWER_HEX: &[u8; 16] = b"0123456789abcdef";
pub(crate) const UPPER_HEX: &[u8; 16] = b"0123456789ABCDEF";

/// Copies a string, but at each position that `find` gives lets `replace` write. That gets the rest of the string, and
/// says how many bytes it has dealt with.
#[inline]
pub(crate) fn rewrite(
    string: &Str,
    find: impl Fn(&[u8]) -> Option<usize>,
    mut replace: impl FnMut(&mut StrBuf, &[u8]) -> usize,
) -> Str {
    let mut next = find(string);
    if next.is_none() {
        return string.clone();
    }
    let mut out = StrBuf::with_capacity(string.len() + string.len() / 4 + 16);
    let mut rest = string.as_bytes();
    while let Some(at) = next {
        out.extend(&rest[..at]);
        rest = &rest[at + replace(&mut out, &rest[at..])..];
        next = find(rest);
    }
    out.extend(rest);
    out.finish()
}

/// Lets `write` stand in for each byte of a set.
#[inline]
pub(crate) fn escape(string: &Str, special: &ByteSet, write: impl Fn(&mut StrBuf, u8)) -> Str {
    let replace = |out: &mut StrBuf, rest: &[u8]| {
        write(out, rest[0]);
        1
    };
    rewrite(string, |bytes| special.find_in(bytes), replace)
}

/// Changes each byte.
#[inline]
pub(crate) fn map_bytes(string: &Str, change: impl Fn(u8) -> u8) -> Str {
    let changes = |bytes: &[u8]| bytes.iter().fold(0, |changed, &byte| changed | (change(byte) ^ byte)) != 0;
    let (blocks, tail) = string.as_chunks::<{ block::LEN }>();
    if !blocks.iter().any(|block| changes(block)) && !changes(tail) {
        return string.clone();
    }
    let mut result = StrBuf::with_capacity(string.len());
    result.extend_mapped(string, |byte| [change(byte)]);
    result.finish()
}

#[inline]
pub(crate) fn hex_digits(byte: u8, alphabet: &[u8; 16]) -> [u8; 2] {
    [alphabet[usize::from(byte >> 4)], alphabet[usize::from(byte & 15)]]
}

/// Writes a byte as a marker and two hexadecimal digits, as in `%2F`.
#[inline]
pub(crate) fn push_hex_escape(out: &mut StrBuf, marker: u8, byte: u8) {
    let [high, low] = hex_digits(byte, UPPER_HEX);
    out.extend(&[marker, high, low]);
}

#[inline]
pub(crate) fn hex_value(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}

/// The byte that the first two bytes spell in hexadecimal.
#[inline]
pub(crate) fn hex_byte(digits: &[u8]) -> Option<u8> {
    let &[high, low] = digits.first_chunk()?;
    Some(hex_value(high)? << 4 | hex_value(low)?)
}
