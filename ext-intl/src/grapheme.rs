//! Strings as sequences of what a reader takes for characters.

use std::ops::Range;

use howdah_ext_api::loadable::*;

use crate::collator::{SECONDARY, STRENGTH};
use crate::error::{Explain, Outcome, attempt, illegal};
use crate::icu::{self, Collator, Owned, Status, c_string, utf16};

howdah_ext_api::declarations!("grapheme");

const NOT_UTF8: &str = "Error converting input string to UTF-16";
const LARGEST_COUNT: i64 = (1 << 30) - 1;

/// Whether each byte is a grapheme.
fn is_plain(text: &[u8]) -> bool {
    text.is_ascii() && !text.windows(2).any(|pair| pair == b"\r\n")
}

/// Where each of the first `limit` graphemes starts, and where the last of them ends.
fn first_boundaries(text: &[u8], limit: usize) -> Outcome<Vec<usize>> {
    if is_plain(&text[..text.len().min(limit.saturating_add(1))]) {
        return Ok((0..=text.len().min(limit)).collect());
    }
    Ok([vec![0], icu::grapheme_ends(text, limit).or_say("Failed to set up iterator")?].concat())
}

/// Likewise for all of a text, which must be UTF-8.
fn boundaries(text: &[u8]) -> Outcome<Vec<usize>> {
    str::from_utf8(text).map_err(|_| Status::INVALID_CHARACTER).or_say(NOT_UTF8)?;
    first_boundaries(text, usize::MAX)
}

fn collator(locale: &[u8], case: Case) -> Outcome<Owned<Collator>> {
    let collator = icu::require(|status| icu::ucol_open(&c_string(locale), status)).or_say("Error on ucol_open")?;
    if case == Case::Ignored {
        icu::call(|status| icu::ucol_setAttribute(&collator, STRENGTH, SECONDARY, status))
            .or_say("Error setting collation strength")?;
    }
    Ok(collator)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Matters,
    Ignored,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
}

struct Search<'a> {
    haystack: &'a [u8],
    needle: &'a [u8],
    locale: &'a [u8],
    case: Case,
    end: End,
}

impl Search<'_> {
    /// Where the match starts, in graphemes and in bytes.
    fn run(&self, cx: &mut Context, offset: i64) -> Result<Option<(usize, usize)>> {
        let found = attempt(cx, |cx| {
            let boundaries = boundaries(self.haystack)?;
            let count = boundaries.len() - 1;
            let from = usize::try_from(if offset < 0 { offset + count as i64 } else { offset })
                .ok()
                .filter(|&from| from <= count);
            let from = from.ok_or_else(|| cx.argument_error(3, "must be contained in argument #1 ($haystack)"))?;
            let starts = if self.end == End::Last && offset < 0 {
                0..boundaries[from] + 1
            } else {
                boundaries[from]..self.haystack.len() + 1
            };
            let start = if self.needle.is_empty()
                || is_plain(self.haystack) && is_plain(self.needle) && self.locale.is_empty()
            {
                self.among_bytes(starts)
            } else {
                self.by_collation(starts)?
            };
            Ok(start.and_then(|start| Some((boundaries.binary_search(&start).ok()?, start))))
        });
        Ok(found?.flatten())
    }

    fn among_bytes(&self, mut starts: Range<usize>) -> Option<usize> {
        let matches = |&start: &usize| {
            let part = self.haystack.get(start..start + self.needle.len());
            part.is_some_and(|part| {
                if self.case == Case::Ignored { part.eq_ignore_ascii_case(self.needle) } else { part == self.needle }
            })
        };
        if self.end == End::First { starts.find(matches) } else { starts.rfind(matches) }
    }

    fn by_collation(&self, starts: Range<usize>) -> Outcome<Option<usize>> {
        let text = utf16(self.haystack).or_say(NOT_UTF8)?;
        let pattern = utf16(self.needle).or_say("Error converting needle string to UTF-16")?;
        if text.is_empty() {
            return Ok(None);
        }
        let characters = || str::from_utf8(self.haystack).unwrap_or_default().char_indices();
        let units =
            |end: usize| characters().take_while(|(start, _)| *start < end).map(|(_, each)| each.len_utf16()).sum();
        let (collator, limit) =
            (collator(self.locale, self.case)?, if self.end == End::First { 1 } else { usize::MAX });
        let found = icu::find(&collator, &text, &pattern, units(starts.start)..units(starts.end), limit);
        let start = found.or_say("Error looking up string")?.pop();
        Ok(start.map(|start| String::from_utf16_lossy(&text[..start]).len()))
    }

    fn position(&self, cx: &mut Context, offset: i64) -> Result<Option<i64>> {
        Ok(self.run(cx, offset)?.map(|(graphemes, _)| graphemes as i64))
    }

    fn part(&self, cx: &mut Context, is_before: bool) -> Result<Option<Str>> {
        let halves = self.run(cx, 0)?.map(|(_, start)| self.haystack.split_at(start));
        Ok(halves.map(|(before, rest)| Str::new(if is_before { before } else { rest })))
    }
}

fn count_argument(cx: &mut Context, position: usize, count: i64) -> Result<usize> {
    if !(1..=LARGEST_COUNT).contains(&count) {
        return Err(
            cx.argument_error(position, cat!("must be greater than 0 and less than or equal to ", LARGEST_COUNT))
        );
    }
    Ok(count as usize)
}

/// Each grapheme in a form that is equal for those that collate alike.
fn sort_keys(collator: &Collator, text: &[u8]) -> Outcome<Vec<Vec<u8>>> {
    let key =
        |ends: &[usize]| utf16(&text[ends[0]..ends[1]]).and_then(|units| crate::collator::sort_key(collator, &units));
    boundaries(text)?.windows(2).map(|ends| key(ends).or_say(NOT_UTF8)).collect()
}

macro_rules! positions {
    ($($function:ident $case:ident $end:ident),*) => {$(
        fn $function(cx: &mut Context, haystack: &Str, needle: &Str, offset: i64, locale: &Str) -> Result<Option<i64>> {
            Search { haystack, needle, locale, case: Case::$case, end: End::$end }.position(cx, offset)
        }
    )*};
}

impl Functions for Natives {
    fn grapheme_strlen(cx: &mut Context, text: &Str) -> Result<Value> {
        Ok(attempt(cx, |_| Ok(if is_plain(text) { text.len() } else { boundaries(text)?.len() - 1 }))?.into())
    }

    positions!(
        grapheme_strpos Matters First, grapheme_stripos Ignored First,
        grapheme_strrpos Matters Last, grapheme_strripos Ignored Last
    );

    fn grapheme_strstr(
        cx: &mut Context,
        haystack: &Str,
        needle: &Str,
        before: bool,
        locale: &Str,
    ) -> Result<Option<Str>> {
        Search { haystack, needle, locale, case: Case::Matters, end: End::First }.part(cx, before)
    }

    fn grapheme_stristr(
        cx: &mut Context,
        haystack: &Str,
        needle: &Str,
        before: bool,
        locale: &Str,
    ) -> Result<Option<Str>> {
        Search { haystack, needle, locale, case: Case::Ignored, end: End::First }.part(cx, before)
    }

    fn grapheme_substr(
        cx: &mut Context,
        text: &Str,
        offset: i64,
        length: Option<i64>,
        _locale: &Str,
    ) -> Result<Option<Str>> {
        if let Some(index) =
            [Some(offset), length].iter().position(|number| i32::try_from(number.unwrap_or(0)).is_err())
        {
            return Err(cx.argument_error(index + 2, "is too large"));
        }
        attempt(cx, |_| {
            let boundaries = boundaries(text)?;
            let count = boundaries.len() as i64 - 1;
            let start = if offset < 0 { count + offset } else { offset }.clamp(0, count);
            let end =
                length.map_or(count, |length| length + if length < 0 { count } else { start }).clamp(start, count);
            Ok(Str::new(&text[boundaries[start as usize]..boundaries[end as usize]]))
        })
    }

    fn grapheme_str_split(cx: &mut Context, text: &Str, length: i64) -> Result<Option<Array>> {
        let length = count_argument(cx, 2, length)?;
        attempt(cx, |_| {
            let ends = first_boundaries(text, usize::MAX)?;
            let last = ends.len() - 1;
            Ok((0..last).step_by(length).map(|index| &text[ends[index]..ends[last.min(index + length)]]).collect())
        })
    }

    fn grapheme_levenshtein(
        cx: &mut Context,
        from: &Str,
        to: &Str,
        insertion: i64,
        replacement: i64,
        deletion: i64,
        locale: &Str,
    ) -> Result<Option<i64>> {
        let (insertion, replacement) = (count_argument(cx, 3, insertion)?, count_argument(cx, 4, replacement)?);
        let deletion = count_argument(cx, 5, deletion)?;
        attempt(cx, |_| {
            let collator = collator(locale, Case::Matters)?;
            let (from, to) = (sort_keys(&collator, from)?, sort_keys(&collator, to)?);
            let mut costs: Vec<usize> = (0..=to.len()).map(|count| count * insertion).collect();
            for old in &from {
                let mut diagonal = costs[0];
                costs[0] += deletion;
                for (index, new) in to.iter().enumerate() {
                    let replaced = diagonal + if old == new { 0 } else { replacement };
                    diagonal = costs[index + 1];
                    costs[index + 1] = replaced.min(diagonal + deletion).min(costs[index] + insertion);
                }
            }
            Ok(costs[to.len()] as i64)
        })
    }

    fn grapheme_extract(
        cx: &mut Context,
        text: &Str,
        size: i64,
        unit: i64,
        offset: i64,
        next: Option<&Ref>,
    ) -> Result<Option<Str>> {
        const BYTES: i64 = 1;
        const CHARACTERS: i64 = 2;
        let is_start = |byte: &u8| byte & 0xC0 != 0x80;
        let offset = if offset < 0 { offset + text.len() as i64 } else { offset };
        next.map_or(Ok(()), |next| cx.assign(next, offset.into()))?;
        if !(0..=CHARACTERS).contains(&unit) {
            return Err(cx.argument_error(
                3,
                "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS",
            ));
        }
        attempt(cx, |cx| {
            let rest =
                usize::try_from(offset).ok().and_then(|offset| text.get(offset..)).filter(|rest| !rest.is_empty());
            let rest = rest.ok_or_else(|| illegal("start not contained in string"))?;
            let size = match size {
                ..0 => return Err(cx.argument_error(2, "must be greater than or equal to 0").into()),
                0 => return Ok(Str::default()),
                _ => i32::try_from(size).map_err(|_| cx.argument_error(2, "is too large"))? as usize,
            };
            let skipped = rest.iter().position(is_start);
            let rest = &rest[skipped
                .ok_or_else(|| illegal("start does not index a byte that is the start of a UTF-8 character"))?..];
            let room = match unit {
                BYTES => size,
                CHARACTERS => (0..rest.len()).filter(|&index| is_start(&rest[index])).nth(size).unwrap_or(rest.len()),
                _ => rest.len(),
            };
            let end = first_boundaries(rest, size)?.into_iter().rfind(|&end| end <= room).unwrap_or(0);
            next.map_or(Ok(()), |next| cx.assign(next, (text.len() - rest.len() + end).into()))?;
            Ok(Str::new(&rest[..end]))
        })
    }
}
