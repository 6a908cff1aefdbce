//! Substring search, tuned for the short strings that scripts mostly have, and linear on any.

use memchr::memmem;

/// Below this length a plain loop beats a call to the vector routines.
const SHORT: usize = 12;
/// How many false starts are borne before a proper searcher is built.
const PATIENCE: usize = 6;

#[inline]
pub(crate) fn find_byte(haystack: &[u8], needle: u8) -> Option<usize> {
    if haystack.len() < SHORT {
        haystack.iter().position(|&byte| byte == needle)
    } else {
        memchr::memchr(needle, haystack)
    }
}

#[inline]
pub(crate) fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match *needle {
        [] => Some(0),
        [byte] => find_byte(haystack, byte),
        [first, .., last] => find_by_ends(haystack, needle, first, last),
    }
}

fn find_by_ends(haystack: &[u8], needle: &[u8], first: u8, last: u8) -> Option<usize> {
    let starts = &haystack[..=haystack.len().checked_sub(needle.len())?];
    let mut at = 0;
    for _ in 0..PATIENCE {
        at += find_byte(&starts[at..], first)?;
        let candidate = &haystack[at..at + needle.len()];
        if candidate.last() == Some(&last) && candidate == needle {
            return Some(at);
        }
        at += 1;
    }
    memmem::find(&haystack[at..], needle).map(|found| at + found)
}

#[inline]
pub(crate) fn rfind(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match *needle {
        [byte] => memchr::memrchr(byte, haystack),
        _ => memmem::rfind(haystack, needle),
    }
}

/// Like [`find`], whatever the case of letters. It looks at a window that doubles, so that a loop over the matches in
/// a long string does not fold all of it each time.
pub(crate) fn find_ignoring_case(haystack: &[u8], needle: &[u8]) -> Option<usize> {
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
