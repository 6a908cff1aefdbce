//! Counting, cutting and padding by characters.

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Value, cat};

use crate::encoding::{Encoding, Form};
use crate::settings::Substitute;
use crate::text::{Text, count, skip, starts_character, window};

howdah_ext_api::declarations!("slice");

impl Functions for Natives {
    fn mb_strlen(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<i64> {
        Ok(character_count(Encoding::argument(cx, 2, encoding)?, string) as i64)
    }

    fn mb_substr(
        cx: &mut Context,
        string: &Str,
        start: i64,
        length: Option<i64>,
        encoding: Option<&Str>,
    ) -> Result<Str> {
        if let Some(index) = [Some(start), length].iter().position(|&number| number == Some(i64::MIN)) {
            return Err(cx.argument_error(2 + index, cat!("must be between ", -i64::MAX, " and ", i64::MAX)));
        }
        let encoding = Encoding::argument(cx, 4, encoding)?;
        Ok(substring(cx, encoding, string, start, length))
    }

    fn mb_strcut(
        cx: &mut Context,
        string: &Str,
        start: i64,
        length: Option<i64>,
        encoding: Option<&Str>,
    ) -> Result<Str> {
        let encoding = Encoding::argument(cx, 4, encoding)?;
        let wanted = window(string.len(), start, length);
        let limit = length.map_or(string.len(), |length| usize::try_from(length).unwrap_or(wanted.len()));
        let floor = |at: usize| match encoding.fixed_width() {
            Some(width) => at - at % width,
            None => (0..=at).rfind(|&at| string.get(at).is_none_or(|&byte| starts_character(byte))).unwrap_or(0),
        };
        if encoding.form == Form::Utf8 || encoding.fixed_width().is_some() {
            let start = floor(wanted.start);
            return Ok(string.slice(start..floor(string.len().min(start.saturating_add(limit))).max(start)));
        }
        let text = encoding.decode(string);
        let rest = text.slice(longest_prefix(encoding, &text, wanted.start)..);
        Ok(encoding.encode(cx, rest.slice(..longest_prefix(encoding, &rest, limit))))
    }

    fn mb_str_split(cx: &mut Context, string: &Str, length: i64, encoding: Option<&Str>) -> Result<Array> {
        let length = match length {
            ..1 => return Err(cx.argument_error(2, "must be greater than 0")),
            1..0x4000_0000 => length as usize,
            _ => return Err(cx.argument_error(2, "is too large")),
        };
        let encoding = Encoding::argument(cx, 3, encoding)?;
        if let Some(width) = encoding.fixed_width() {
            return Ok(string.chunks(length * width).collect());
        }
        cx.reserve(string.len() / length / 4, size_of::<Value>())?;
        if encoding.form == Form::Utf8 {
            return Ok(chunks(string, |rest| skip_by_first_bytes(rest, length)).collect());
        }
        let text = encoding.decode(string);
        Ok(chunks(&text, |rest| skip(rest, length)).map(|chunk| encoding.encode(cx, Text(chunk.into()))).collect())
    }

    fn mb_trim(cx: &mut Context, string: &Str, characters: Option<&Str>, encoding: Option<&Str>) -> Result<Str> {
        trim(cx, string, characters, encoding, Ends::Both)
    }

    fn mb_ltrim(cx: &mut Context, string: &Str, characters: Option<&Str>, encoding: Option<&Str>) -> Result<Str> {
        trim(cx, string, characters, encoding, Ends::Left)
    }

    fn mb_rtrim(cx: &mut Context, string: &Str, characters: Option<&Str>, encoding: Option<&Str>) -> Result<Str> {
        trim(cx, string, characters, encoding, Ends::Right)
    }

    fn mb_str_pad(
        cx: &mut Context,
        string: &Str,
        length: i64,
        pad: &Str,
        pad_type: i64,
        encoding: Option<&Str>,
    ) -> Result<Str> {
        let encoding = Encoding::argument(cx, 5, encoding)?;
        let missing = (length.max(0) as usize).saturating_sub(character_count(encoding, string));
        let pad_count = character_count(encoding, pad);
        if missing == 0 {
            return Ok(string.clone());
        }
        if pad_count == 0 {
            return Err(cx.argument_error(3, "must not be empty"));
        }
        let left = usize::try_from(pad_type).ok().and_then(|side| [missing, 0, missing / 2].get(side).copied());
        let left = left.ok_or_else(|| cx.argument_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH"))?;
        if (missing / pad_count).checked_mul(pad.len()).is_none() {
            return Err(cx.error("Error", "String size overflow"));
        }
        let mut out = StrBuf::with_capacity(cx.reserve(missing / pad_count, pad.len())? + string.len());
        for (count, following) in [(left, string.as_bytes()), (missing - left, b"")] {
            (0..count / pad_count).for_each(|_| out.extend(pad));
            out.extend(&substring(cx, encoding, pad, 0, Some((count % pad_count) as i64)));
            out.extend(following);
        }
        Ok(out.finish())
    }

    fn mb_ord(cx: &mut Context, string: &Str, encoding: Option<&Str>) -> Result<Option<i64>> {
        if string.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let text = stateless_argument(cx, encoding)?.decode(&string.slice(..string.len().min(8)));
        Ok(text.characters().next().flatten().map(|character| u32::from(character).into()))
    }

    fn mb_chr(cx: &mut Context, codepoint: i64, encoding: Option<&Str>) -> Result<Option<Str>> {
        let encoding = stateless_argument(cx, encoding)?;
        let character = u32::try_from(codepoint).ok().and_then(char::from_u32);
        Ok(Some(encoding.encode_with(Text::from_iter([character]), Substitute::Nothing))
            .filter(|bytes| !bytes.is_empty()))
    }
}

#[inline]
fn character_count(encoding: &Encoding, string: &Str) -> usize {
    encoding.fixed_width().map_or_else(|| count(&encoding.decode(string)), |width| string.len() / width)
}

#[inline]
pub(crate) fn substring(cx: &mut Context, encoding: &Encoding, string: &Str, start: i64, length: Option<i64>) -> Str {
    let Some(width) = encoding.fixed_width() else {
        return encoding.encode(cx, encoding.decode(string).substring(start, length));
    };
    let wanted = window(string.len() / width, start, length);
    string.slice(wanted.start * width..wanted.end * width)
}

/// Cuts bytes into pieces of the lengths that `measure` gives for what is left.
fn chunks(mut bytes: &[u8], measure: impl Fn(&[u8]) -> usize) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || bytes.split_off(..measure(bytes)).filter(|chunk| !chunk.is_empty()))
}

/// As [`skip`], for UTF-8 that may be invalid: each character is as long as its first byte says.
fn skip_by_first_bytes(bytes: &[u8], skipped: usize) -> usize {
    let next = |&at: &usize| {
        bytes.get(at).map(|byte| at + if (0xc2..0xf8).contains(byte) { byte.leading_ones() as usize } else { 1 })
    };
    std::iter::successors(Some(0), next).nth(skipped).map_or(bytes.len(), |at| at.min(bytes.len()))
}

/// How much of a text fits in `size` bytes once it is encoded.
fn longest_prefix(encoding: &Encoding, text: &Text, size: usize) -> usize {
    let ends: Vec<usize> =
        (1..=text.len()).filter(|&at| text.get(at).is_none_or(|&byte| starts_character(byte))).collect();
    let fitting =
        ends.partition_point(|&end| encoding.encode_with(text.slice(..end), Substitute::Character('?')).len() <= size);
    ends[..fitting].last().copied().unwrap_or(0)
}

fn stateless_argument(cx: &mut Context, name: Option<&Str>) -> Result<&'static Encoding> {
    let encoding = Encoding::argument(cx, 2, name)?;
    if let Form::Stateful(_) = encoding.form {
        return Err(cx.error(
            "ValueError",
            cat!(cx.function_name(), "() does not support the \"", encoding.name, "\" encoding"),
        ));
    }
    Ok(encoding)
}

#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Left,
    Right,
    Both,
}

fn trim(cx: &mut Context, string: &Str, characters: Option<&Str>, encoding: Option<&Str>, ends: Ends) -> Result<Str> {
    let encoding = Encoding::argument(cx, 3, encoding)?;
    let (text, listed) = (encoding.decode(string), characters.map(|list| encoding.decode(list)));
    let is_trimmed = |character: &[u8]| match &listed {
        Some(listed) => memchr::memmem::find(listed, character).is_some(),
        None => str::from_utf8(character)
            .is_ok_and(|text| text.chars().all(|c| c.is_whitespace() || matches!(c, '\0' | '\u{180e}'))),
    };
    let characters = text.chunk_by(|_, &next| !starts_character(next));
    let leading = characters.clone().take_while(|character| ends != Ends::Right && is_trimmed(character));
    let start: usize = leading.map(<[u8]>::len).sum();
    let trailing = characters.rev().take_while(|character| ends != Ends::Left && is_trimmed(character));
    let end = start.max(text.len() - trailing.map(<[u8]>::len).sum::<usize>());
    Ok(if end - start == text.len() { string.clone() } else { encoding.encode(cx, text.slice(start..end)) })
}
