//! Substring search, tuned for the short strings that scripts mostly have, and linear on any.

use howdah_ext_api::linked::{block, same_bytes};
use memchr::memmem;

/// How many places are searched inline. More go to the wider vector routines.
const NEAR: usize = 4 * block::LEN;
/// How many false starts are borne before a proper searcher is built.
const PATIENCE: usize = 6;

#[inline(always)]
pub(crate) fn find_byte(haystack: &[u8], needle: u8) -> Option<usize> {
    if haystack.len() < block::LEN {
        return haystack.iter().position(|&byte| byte == needle);
    }
    for start in near_blocks(haystack.len()) {
        let mask = block::matches(haystack[start..].first_chunk()?, needle);
        if mask != 0 {
            return Some(start + mask.trailing_zeros() as usize);
        }
    }
    (haystack.len() > NEAR).then(|| Some(block::LEN + memchr::memchr(needle, &haystack[block::LEN..])?))?
}

/// The starts of the blocks that are searched inline, among at least a block of places: all, of which the last may
/// overlap, or just the first if some are far.
#[inline(always)]
fn near_blocks(places: usize) -> impl Iterator<Item = usize> {
    let count = if places > NEAR { 1 } else { places.div_ceil(block::LEN) };
    (0..count).map(move |index| (index * block::LEN).min(places - block::LEN))
}

/// Each place where a byte is, for those that may lie close together.
#[inline(always)]
pub(crate) fn byte_positions(haystack: &[u8], needle: u8) -> impl Iterator<Item = usize> {
    block::positions(
        haystack.len(),
        #[inline(always)]
        move |start| block::matches_from(haystack, start, needle),
    )
}

/// The first of a few bytes, which is likely to be near.
#[inline(always)]
pub(crate) fn find_one_of<const N: usize>(haystack: &[u8], needles: [u8; N]) -> Option<usize> {
    let any = |start| needles.iter().fold(0, |mask, &needle| mask | block::matches_from(haystack, start, needle));
    block::positions(haystack.len(), any).next()
}

#[inline(always)]
pub(crate) fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match *needle {
        [] => Some(0),
        [byte] => find_byte(haystack, byte),
        [first, .., last] => find_by_ends(haystack, needle, first, last),
    }
}

#[inline(always)]
fn find_by_ends(haystack: &[u8], needle: &[u8], first: u8, last: u8) -> Option<usize> {
    let places = haystack.len().checked_sub(needle.len())? + 1;
    let is_at = |at: usize| same_bytes(&haystack[at..at + needle.len()], needle);
    if places < block::LEN {
        return (0..places).find(|&at| haystack[at] == first && is_at(at));
    }
    for start in near_blocks(places) {
        let (firsts, lasts) = (haystack[start..].first_chunk()?, haystack[start + needle.len() - 1..].first_chunk()?);
        let mut mask = block::matches(firsts, first) & block::matches(lasts, last);
        while mask != 0 {
            if is_at(start + mask.trailing_zeros() as usize) {
                return Some(start + mask.trailing_zeros() as usize);
            }
            mask &= mask - 1;
        }
    }
    if places > NEAR { find_far(haystack, needle) } else { None }
}

#[inline(never)]
fn find_far(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let (starts, mut at) = (&haystack[..=haystack.len() - needle.len()], block::LEN);
    for _ in 0..PATIENCE {
        at += memchr::memchr(needle[0], &starts[at..])?;
        if same_bytes(&haystack[at..at + needle.len()], needle) {
            return Some(at);
        }
        at += 1;
    }
    memmem::find(&haystack[at..], needle).map(|found| at + found)
}

#[inline(always)]
fn rfind_byte(haystack: &[u8], needle: u8) -> Option<usize> {
    if haystack.len() > NEAR {
        return memchr::memrchr(needle, haystack);
    }
    let mut starts = (0..haystack.len().div_ceil(block::LEN)).rev().map(|index| index * block::LEN);
    starts.find_map(|start| Some(start + block::matches_from(haystack, start, needle).checked_ilog2()? as usize))
}

#[inline(always)]
pub(crate) fn rfind(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let Some(&first) = needle.first() else { return Some(haystack.len()) };
    let mut end = haystack.len().checked_sub(needle.len())? + 1;
    for _ in 0..PATIENCE {
        end = rfind_byte(&haystack[..end], first)?;
        if same_bytes(&haystack[end..end + needle.len()], needle) {
            return Some(end);
        }
    }
    memmem::rfind(&haystack[..end + needle.len() - 1], needle)
}

/// Like [`find`], whatever the case of letters.
#[inline(always)]
pub(crate) fn find_ignoring_case(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    let Some(first) = needle.first() else { return Some(0) };
    let (starts, mut at) = (&haystack[..=haystack.len().checked_sub(needle.len())?], 0);
    for _ in 0..PATIENCE {
        at += match (first.to_ascii_lowercase(), first.to_ascii_uppercase()) {
            (lower, upper) if lower == upper => find_byte(&starts[at..], lower),
            (lower, upper) => memchr::memchr2(lower, upper, &starts[at..]),
        }?;
        if haystack[at..at + needle.len()].eq_ignore_ascii_case(needle) {
            return Some(at);
        }
        at += 1;
    }
    find_by_folding(&haystack[at..], needle).map(|found| at + found)
}

/// Looks at a window that doubles, so that a loop over the matches in a long string does not fold all of it each time.
fn find_by_folding(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    type Folded = smallvec::SmallVec<[u8; 128]>;
    let fold = |bytes: &[u8]| {
        let mut folded = Folded::from_slice(bytes);
        folded.make_ascii_lowercase();
        folded
    };
    let needle = fold(needle);
    let (mut start, mut width) = (0, 128.max(2 * needle.len()));
    loop {
        let end = haystack.len().min(start + width);
        let found = find(&fold(&haystack[start..end]), &needle);
        if found.is_some() || end == haystack.len() {
            return found.map(|at| start + at);
        }
        (start, width) = (end - needle.len(), 2 * width);
    }
}

/// Where a needle that is not empty occurs, without overlaps.
#[inline]
pub(crate) fn occurrences(haystack: &[u8], needle: &[u8]) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let at = from + find(&haystack[from..], needle)?;
        from = at + needle.len();
        Some(at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_agrees_with_trying_every_place() {
        let text: Vec<u8> = (0..300usize).map(|index| b"aAbab-"[index * index / 7 % 6]).collect();
        for (end, start, len) in (0..text.len()).flat_map(|end| (1..40).map(move |len| (end, end * len % 250, len))) {
            let (haystack, needle) = (&text[..end], &text[start..start + len]);
            assert_eq!(find(haystack, needle), haystack.windows(len).position(|part| part == needle));
            assert_eq!(rfind(haystack, needle), haystack.windows(len).rposition(|part| part == needle));
            let folded = haystack.windows(len).position(|part| part.eq_ignore_ascii_case(needle));
            assert_eq!(find_ignoring_case(haystack, needle), folded);
        }
    }
}
