//! Counting, cutting and padding by characters.

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, Value, cat};

use crate::codec::framing::Framing;
use crate::codec::shifting::Scheme;
use crate::codec::unicode::Unit;
use crate::codec::{BAD, Substitute};
use crate::encoding::{Encoding, Form};
use crate::settings;
use crate::text::{Text, count, starts_character, window};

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
        let start = window(string.len(), start, None).start;
        let limit = window(string.len() - start, 0, length).len().max(length.unwrap_or(i64::MAX).max(0) as usize);
        Ok(cut(encoding, string, start, limit))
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
        if let Some(size) = encoding.size_by_first_byte() {
            let measure = |rest: &[u8]| {
                let end = (0..length).try_fold(0, |at, _| rest.get(at).map(|&first| at + size(first)));
                end.map_or(rest.len(), |end| end.min(rest.len()))
            };
            let mut pieces = Array::with_capacity(count(string).div_ceil(length));
            chunks(string, measure).for_each(|piece| pieces.push(piece));
            return Ok(pieces);
        }
        let substitute = settings::substitute(cx);
        Ok(encoding.points(string).chunks(length).map(|chunk| encoding.encode_points(chunk, substitute)).collect())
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
        let encoding = stateless_argument(cx, encoding)?;
        let point = match string[0] {
            byte if byte.is_ascii() && encoding.is_utf8() => Some(byte.into()),
            _ if encoding.is_utf8() => string[..string.len().min(4)]
                .utf8_chunks()
                .next()
                .and_then(|chunk| chunk.valid().chars().next())
                .map(u32::from),
            _ => encoding.points(&string[..string.len().min(8)]).first().copied(),
        };
        Ok(point.filter(|&point| point != BAD).map(i64::from))
    }

    fn mb_chr(cx: &mut Context, codepoint: i64, encoding: Option<&Str>) -> Result<Option<Str>> {
        let encoding = stateless_argument(cx, encoding)?;
        let Ok(point @ ..0x11_0000) = u32::try_from(codepoint) else { return Ok(None) };
        if matches!(encoding.form, Form::Utf8 | Form::MobileUtf8) {
            return Ok(char::from_u32(point).map(|character| Str::new(character.encode_utf8(&mut [0; 4]).as_bytes())));
        }
        Ok(Some(encoding.encode_points(&[point], Substitute::Nothing)).filter(|bytes| !bytes.is_empty()))
    }
}

#[inline]
fn character_count(encoding: &Encoding, string: &Str) -> usize {
    match encoding.fixed_width() {
        Some(width) => string.len() / width,
        None if encoding.is_utf8() && string.as_utf8().is_some() => count(string),
        None => encoding.points(string).len(),
    }
}

#[inline]
pub(crate) fn substring(cx: &mut Context, encoding: &Encoding, string: &Str, start: i64, length: Option<i64>) -> Str {
    if encoding.is_utf8() && string.as_utf8().is_some() {
        return Text(string.clone()).substring(start, length).0;
    }
    let Some(width) = encoding.fixed_width() else {
        let points = encoding.points(string);
        return encoding.encode_points(&points[window(points.len(), start, length)], settings::substitute(cx));
    };
    let wanted = window(string.len() / width, start, length);
    // A length that passes the end takes a last, incomplete character too.
    let passes_end = length.is_none_or(|length| length > wanted.len() as i64);
    string.slice(
        wanted.start * width..if passes_end && start <= wanted.start as i64 {
            string.len()
        } else {
            wanted.end * width
        },
    )
}

/// Cuts bytes into pieces of the lengths that `measure` gives for what is left.
fn chunks(mut bytes: &[u8], measure: impl Fn(&[u8]) -> usize) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || bytes.split_off(..measure(bytes)).filter(|chunk| !chunk.is_empty()))
}

/// The whole characters in at most `limit` bytes, from the character that holds the byte at `start`.
fn cut(encoding: &Encoding, string: &Str, start: usize, limit: usize) -> Str {
    let is_utf16 = matches!(encoding.form, Form::Units(Unit::Utf16, _));
    // For some encodings, PHP shortens the limit before it moves the start back.
    let is_clamped = is_utf16 || encoding.is_stateful() || matches!(encoding.form, Form::Table(Framing::Gb18030, _));
    let limit = if is_clamped { limit.min(string.len() - start) } else { limit };
    let by_size = |size: &dyn Fn(&[u8]) -> usize, at: usize| {
        let ends = std::iter::successors(Some(0), |&end| {
            string.get(end..).filter(|rest| !rest.is_empty()).map(|rest| end + size(rest))
        });
        ends.take_while(|&end| end <= at).last().unwrap_or(0)
    };
    let floor = |at: usize| match encoding.form {
        _ if let Some(width) = encoding.fixed_width() => at - at % width,
        Form::Units(_, order) => {
            let (order, at) = (order.mark::<2>(string).unwrap_or(order), at - at % 2);
            let splits_pair = string[..at].last_chunk::<2>().is_some_and(|unit| order.read(unit) & 0xfc00 == 0xd800);
            at - 2 * usize::from(splits_pair)
        }
        _ if at == string.len() => at,
        Form::Table(framing @ Framing::Gb18030, _) => by_size(&|rest| framing.size(rest), at),
        Form::Table(framing, _) => by_size(&|rest| framing.nominal_size(rest[0]), at),
        _ => (0..=at).rfind(|&at| starts_character(string[at])).unwrap_or(0),
    };
    if !encoding.is_stateful() || encoding.fixed_width().is_some() {
        let start = if is_utf16 { start - start % 2 } else { floor(start) };
        return string.slice(start..floor(string.len().min(start.saturating_add(limit))).max(start));
    }
    let (points, mut before) = (encoding.points(string), encoding.points(&string[..start]));
    before.pop_if(|last| *last == BAD);
    let rest = points.get(before.len()..).unwrap_or_default();
    let rest = &rest[..rest.len().min(limit)];
    let encoded = |count: usize| encoding.encode_points(&rest[..count], Substitute::QUESTION_MARK);
    encoded((1..=rest.len()).collect::<Vec<_>>().partition_point(|&count| encoded(count).len() <= limit))
}

fn stateless_argument(cx: &mut Context, name: Option<&Str>) -> Result<&'static Encoding> {
    let encoding = Encoding::argument(cx, 2, name)?;
    if encoding.is_stateful() && !matches!(encoding.form, Form::Shifting(Scheme::Korean | Scheme::Hz, _)) {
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
