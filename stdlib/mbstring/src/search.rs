//! Finding one text in another.

use howdah_ext_api::linked::{Context, Result, Str};
use memchr::memmem;

use crate::case::fold_simply;
use crate::encoding::Encoding;
use crate::text::{Text, count, skip};

howdah_ext_api::declarations!("search");

/// Which occurrence is wanted.
#[derive(Clone, Copy)]
enum Which {
    First,
    Last,
}

/// Makes texts comparable without moving any character.
type Fold = fn(&Encoding, &Str) -> Text;

/// UTF-8 is searched as it stands, valid or not.
const EXACT: Fold = |encoding, string| if encoding.is_utf8() { Text(string.clone()) } else { encoding.decode(string) };

/// Each row is the function that gives a position, the one that gives a part, and how they search.
macro_rules! searches {
    ($($position:ident, $part:ident: $which:expr, $fold:expr;)*) => {$(
        fn $position(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64, encoding: Option<&Str>) -> Result<Option<i64>> {
            let encoding = Encoding::argument(cx, 4, encoding)?;
            find(cx, &$fold(encoding, haystack), &$fold(encoding, needle), offset, $which)
        }

        fn $part(cx: &mut Context, haystack: &Str, needle: &Str, before: bool, encoding: Option<&Str>) -> Result<Option<Str>> {
            let Some(index) = Self::$position(cx, haystack, needle, 0, encoding)? else { return Ok(None) };
            let encoding = Encoding::argument(cx, 4, encoding)?;
            let (start, length) = if before { (0, Some(index)) } else { (index, None) };
            Ok(Some(crate::slice::substring(cx, encoding, haystack, start, length)))
        }
    )*};
}

impl Functions for Natives {
    searches! {
        mb_strpos, mb_strstr: Which::First, EXACT;
        mb_strrpos, mb_strrchr: Which::Last, EXACT;
        mb_stripos, mb_stristr: Which::First, fold_simply;
        mb_strripos, mb_strrichr: Which::Last, fold_simply;
    }

    fn mb_substr_count(cx: &mut Context, haystack: &Str, needle: &Str, encoding: Option<&Str>) -> Result<i64> {
        if needle.is_empty() {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        let encoding = Encoding::argument(cx, 3, encoding)?;
        let needle = encoding.decode(needle);
        if needle.is_empty() {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        Ok(memmem::find_iter(&encoding.decode(haystack), &*needle).count() as i64)
    }
}

/// A searcher takes longer to set up than a short text does to scan.
#[inline]
fn find_first(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match needle.last() {
        Some(&last) if haystack.len() <= 256 || needle.len() == 1 => memchr::memchr_iter(last, haystack)
            .find(|&end| haystack[..=end].ends_with(needle))
            .map(|end| end + 1 - needle.len()),
        _ => memmem::find(haystack, needle),
    }
}

/// As `strpos` or `strrpos`, in characters.
fn find(cx: &mut Context, haystack: &Text, needle: &Text, offset: i64, which: Which) -> Result<Option<i64>> {
    let bound = haystack
        .position(offset)
        .ok_or_else(|| cx.argument_error(3, "must be contained in argument #1 ($haystack)"))?;
    let found = match which {
        Which::First => find_first(&haystack[bound..], needle).map(|at| bound + at),
        Which::Last if offset >= 0 => memmem::rfind(&haystack[bound..], needle).map(|at| bound + at),
        Which::Last => memmem::rfind(&haystack[..bound + skip(&haystack[bound..], count(needle))], needle),
    };
    Ok(found.map(|at| count(&haystack[..at]) as i64))
}
