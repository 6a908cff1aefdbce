//! Converting, counting, cutting and searching.

use howdah_ext_api::linked::{Context, Result, Str, Value};
use memchr::memmem;

use crate::failure::{Failure, convert, fits, reported};
use crate::settings;

howdah_ext_api::declarations!("strings");

const UTF8: &[u8] = b"UTF-8";

impl Constants for Natives {
    fn iconv_version(_: &mut Context) -> Result<Value> {
        Ok(howdah_iconv::version().into())
    }
}

/// Whether a string needs no conversion to be UTF-8.
fn is_utf8(string: &Str, encoding: &[u8]) -> bool {
    encoding.eq_ignore_ascii_case(UTF8) && string.as_utf8().is_some()
}

/// A string in UTF-8. Gives nothing after reporting a problem.
fn decode(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Option<Str>> {
    let Some(encoding) = settings::argument(cx, encoding)? else { return Ok(None) };
    if is_utf8(string, &encoding) {
        return Ok(Some(string.clone()));
    }
    let outcome = convert(string, &encoding, UTF8).map_err(|failure| match failure {
        // PHP counts in UCS-4, and says so when it does not know an encoding.
        Failure::Unsupported(from, _) => Failure::Unsupported(from, "UCS-4LE".into()),
        failure => failure,
    });
    reported(cx, outcome)
}

fn count(text: &[u8]) -> i64 {
    bytecount::num_chars(text) as i64
}

/// Where the character with an index starts, or else the end.
fn start_of(text: &[u8], index: i64) -> usize {
    (0..text.len()).filter(|&at| text[at] & 0xc0 != 0x80).nth(index.max(0) as usize).unwrap_or(text.len())
}

impl Functions for Natives {
    fn iconv(cx: &mut Context, from: &Str, to: &Str, string: &Str) -> Result<Option<Str>> {
        if to.eq_ignore_ascii_case(UTF8) && is_utf8(string, from) {
            return Ok(Some(string.clone()));
        }
        if fits(cx, from)? && fits(cx, to)? { reported(cx, convert(string, from, to)) } else { Ok(None) }
    }

    fn iconv_strlen(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Option<i64>> {
        Ok(decode(cx, string, encoding)?.map(|text| count(&text)))
    }

    fn iconv_substr(
        cx: &mut Context,
        string: &Str,
        offset: i64,
        length: Option<i64>,
        encoding: Option<&Str>,
    ) -> Result<Option<Str>> {
        let Some(text) = decode(cx, string, encoding)? else { return Ok(None) };
        let position = |text: &[u8], index: i64| start_of(text, if index < 0 { index + count(text) } else { index });
        let rest = &text[position(&text, offset)..];
        let part = length.map_or(rest, |length| &rest[..position(rest, length)]);
        let encoding = settings::argument(cx, encoding)?.unwrap_or_default();
        Self::iconv(cx, &UTF8.into(), &encoding, &part.into())
    }

    fn iconv_strpos(
        cx: &mut Context,
        haystack: &Str,
        needle: &Str,
        offset: i64,
        encoding: Option<&Str>,
    ) -> Result<Option<i64>> {
        let Some(haystack) = decode(cx, haystack, encoding)? else { return Ok(None) };
        let index = if offset < 0 { offset + count(&haystack) } else { offset };
        if index < 0 || index > count(&haystack) && !needle.is_empty() {
            return Err(cx.argument_error(3, "must be contained in argument #1 ($haystack)"));
        }
        let Some(needle) = decode(cx, needle, encoding)?.filter(|needle| !needle.is_empty()) else { return Ok(None) };
        let rest = &haystack[start_of(&haystack, index)..];
        Ok(memmem::find(rest, &needle).map(|at| index + count(&rest[..at])))
    }

    fn iconv_strrpos(cx: &mut Context, haystack: &Str, needle: &Str, encoding: Option<&Str>) -> Result<Option<i64>> {
        if needle.is_empty() {
            return Ok(None);
        }
        let Some(needle) = decode(cx, needle, encoding)? else { return Ok(None) };
        let Some(haystack) = decode(cx, haystack, encoding)? else { return Ok(None) };
        Ok(memmem::rfind(&haystack, &needle).map(|at| count(&haystack[..at])))
    }
}
