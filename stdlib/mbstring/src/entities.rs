//! Numeric character references, for the ranges that a script lists.

use std::fmt::Write;

use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, View, number};

use crate::encoding::Encoding;
use crate::text::{self, Text};

howdah_ext_api::declarations!("entities");

impl Functions for Natives {
    fn mb_encode_numericentity(
        cx: &mut Context,
        string: &Str,
        map: &Array,
        encoding: Option<&Str>,
        hex: bool,
    ) -> Result<Str> {
        let (encoding, map) = (Encoding::argument(cx, 3, encoding)?, read_map(cx, map)?);
        let number_of = |code: u32| {
            let [.., offset, mask] = map.iter().find(|[first, last, ..]| (*first..=*last).contains(&code))?;
            Some(code.wrapping_add(*offset) & mask)
        };
        let mut out = StrBuf::with_capacity(string.len());
        for character in encoding.decode(string).characters() {
            match character.and_then(|character| number_of(character.into())) {
                Some(number) if hex => write!(out, "&#x{number:X};").expect("writing to memory"),
                Some(number) => write!(out, "&#{number};").expect("writing to memory"),
                None => text::push(&mut out, character),
            }
        }
        Ok(encoding.encode(cx, Text(out.finish())))
    }

    fn mb_decode_numericentity(cx: &mut Context, string: &Str, map: &Array, encoding: Option<&Str>) -> Result<Str> {
        let (encoding, map) = (Encoding::argument(cx, 3, encoding)?, read_map(cx, map)?);
        let code_of = |number: u32| {
            map.iter().find_map(|&[first, last, offset, _]| {
                Some(number.wrapping_sub(offset)).filter(|code| (first..=last).contains(code))
            })
        };
        let text = encoding.decode(string);
        let (mut out, mut rest) = (StrBuf::with_capacity(text.len()), &*text);
        while let Some((&byte, after)) = rest.split_first() {
            match read_reference(rest).and_then(|(number, after)| Some((code_of(number)?, after))) {
                Some((code, after)) => {
                    text::push(&mut out, char::from_u32(code));
                    rest = after;
                }
                None => {
                    out.push(byte);
                    rest = after;
                }
            }
        }
        Ok(encoding.encode(cx, Text(out.finish())))
    }
}

/// Each range is its first and last code points, an offset and a mask.
fn read_map(cx: &mut Context, map: &Array) -> Result<Vec<[u32; 4]>> {
    if !map.len().is_multiple_of(4) {
        return Err(cx.argument_error(2, "must have a multiple of 4 elements"));
    }
    let numbers = map.values().map(|value| match value.unref().view() {
        View::Array(_) | View::Object(_) | View::Resource(_) => None,
        View::Str(text) if number::parse_prefix(text).is_none() => None,
        _ => Some(value.to_int_silently() as u32),
    });
    let numbers = numbers.collect::<Option<Vec<_>>>();
    Ok(numbers
        .ok_or_else(|| cx.argument_error(2, "must only be composed of values of type int"))?
        .as_chunks()
        .0
        .to_vec())
}

/// The number in the reference that some text starts with, and what follows. The semicolon may be missing.
fn read_reference(text: &[u8]) -> Option<(u32, &[u8])> {
    let text = text.strip_prefix(b"&#")?;
    let (text, radix, max_len) = text.strip_prefix(b"x").map_or((text, 10, 10), |text| (text, 16, 8));
    let (digits, rest) = text.split_at(text.iter().take_while(|&&digit| char::from(digit).is_digit(radix)).count());
    let number = u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok().filter(|_| digits.len() <= max_len)?;
    Some((number, rest.strip_prefix(b";").unwrap_or(rest)))
}
