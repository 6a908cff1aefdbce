//! Finding one string in another.

use howdah_ext_api::linked::{Context, Result, Str, same_bytes};

use crate::byte_set::{ByteSet, span};
use crate::find::{byte_positions, find, find_byte, find_ignoring_case, occurrences, rfind};
use crate::window;

howdah_ext_api::declarations!("search");

impl Functions for Natives {
    #[inline(always)]
    fn strpos(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64) -> Result<Option<i64>> {
        let start = position_argument(cx, 3, haystack.len(), offset)?;
        Ok(find(&haystack[start..], needle).map(|at| (start + at) as i64))
    }

    fn stripos(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64) -> Result<Option<i64>> {
        let start = position_argument(cx, 3, haystack.len(), offset)?;
        Ok(find_ignoring_case(&haystack[start..], needle).map(|at| (start + at) as i64))
    }

    fn strrpos(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64) -> Result<Option<i64>> {
        let bound = position_argument(cx, 3, haystack.len(), offset)?;
        // A negative offset bounds where a match may start, not where it may end.
        let (start, end) =
            if offset < 0 { (0, haystack.len().min(bound + needle.len())) } else { (bound, haystack.len()) };
        Ok(rfind(&haystack[start..end], needle).map(|at| (start + at) as i64))
    }

    fn strripos(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64) -> Result<Option<i64>> {
        Self::strrpos(cx, &haystack.to_lower(), &needle.to_lower(), offset)
    }

    #[inline]
    fn str_contains(_: &mut Context, haystack: &Str, needle: &Str) -> Result<bool> {
        Ok(find(haystack, needle).is_some())
    }

    #[inline(always)]
    fn str_starts_with(_: &mut Context, haystack: &Str, needle: &Str) -> Result<bool> {
        Ok(haystack.get(..needle.len()).is_some_and(|start| same_bytes(start, needle)))
    }

    #[inline(always)]
    fn str_ends_with(_: &mut Context, haystack: &Str, needle: &Str) -> Result<bool> {
        Ok(haystack.len().checked_sub(needle.len()).is_some_and(|start| same_bytes(&haystack[start..], needle)))
    }

    fn strstr(_: &mut Context, haystack: &Str, needle: &Str, before_needle: bool) -> Result<Option<Str>> {
        Ok(find(haystack, needle).map(|at| side(haystack, at, before_needle)))
    }

    fn stristr(_: &mut Context, haystack: &Str, needle: &Str, before_needle: bool) -> Result<Option<Str>> {
        Ok(find_ignoring_case(haystack, needle).map(|at| side(haystack, at, before_needle)))
    }

    fn strrchr(_: &mut Context, haystack: &Str, needle: &Str, before_needle: bool) -> Result<Option<Str>> {
        let byte = needle.first().copied().unwrap_or(0);
        Ok(memchr::memrchr(byte, haystack).map(|at| side(haystack, at, before_needle)))
    }

    fn strpbrk(cx: &mut Context, string: &Str, characters: &Str) -> Result<Option<Str>> {
        if characters.is_empty() {
            return Err(cx.argument_error(2, "must be a non-empty string"));
        }
        Ok(find_any(string, characters).map(|at| string.slice(at..)))
    }

    fn substr_count(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64, length: Option<i64>) -> Result<i64> {
        if needle.is_empty() {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        let mut part = &haystack[position_argument(cx, 3, haystack.len(), offset)?..];
        if let Some(length) = length {
            part = &part[..position_argument(cx, 4, part.len(), length)?];
        }
        Ok(match **needle {
            [byte] if part.len() < 256 => byte_positions(part, byte).count(),
            [byte] => memchr::memchr_iter(byte, part).count(),
            _ => occurrences(part, needle).count(),
        } as i64)
    }

    fn strspn(_: &mut Context, string: &Str, characters: &Str, offset: i64, length: Option<i64>) -> Result<i64> {
        let part = &string[window::clamp(string.len(), offset, length)];
        Ok(match **characters {
            [only] => span(part, |byte| byte == only),
            [first, second] => span(part, |byte| byte == first || byte == second),
            _ => ByteSet::of(characters).span(part),
        } as i64)
    }

    fn strcspn(_: &mut Context, string: &Str, characters: &Str, offset: i64, length: Option<i64>) -> Result<i64> {
        let part = &string[window::clamp(string.len(), offset, length)];
        Ok(find_any(part, characters).unwrap_or(part.len()) as i64)
    }
}

#[inline]
pub(crate) fn position_argument(cx: &mut Context, argument: usize, len: usize, offset: i64) -> Result<usize> {
    window::position(len, offset)
        .ok_or_else(|| cx.argument_error(argument, "must be contained in argument #1 ($haystack)"))
}

fn side(haystack: &Str, at: usize, before_needle: bool) -> Str {
    if before_needle { haystack.slice(..at) } else { haystack.slice(at..) }
}

/// The position of the first byte that is one of `characters`.
#[inline]
pub(crate) fn find_any(haystack: &[u8], characters: &[u8]) -> Option<usize> {
    match *characters {
        [only] => find_byte(haystack, only),
        [first, second] => memchr::memchr2(first, second, haystack),
        [first, second, third] => memchr::memchr3(first, second, third, haystack),
        _ => ByteSet::of(characters).find_in(haystack),
    }
}
