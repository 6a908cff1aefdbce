//! PHP's offsets and lengths, which count from the end when they are negative.

use std::ops::Range;

/// The position that an offset names, if it is within `len` bytes or at their end.
#[inline]
pub(crate) fn position(len: usize, offset: i64) -> Option<usize> {
    let position = if offset < 0 { offset + len as i64 } else { offset };
    usize::try_from(position).ok().filter(|&position| position <= len)
}

#[inline]
fn clamped_position(len: usize, offset: i64) -> usize {
    position(len, offset).unwrap_or(if offset < 0 { 0 } else { len })
}

/// The part of `len` bytes that `substr` would take.
#[inline]
pub(crate) fn clamp(len: usize, offset: i64, length: Option<i64>) -> Range<usize> {
    let start = clamped_position(len, offset);
    start..length.map_or(len, |length| start + clamped_position(len - start, length))
}
