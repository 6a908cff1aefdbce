//! Numeric character references, for the ranges that a script lists.

use howdah_ext_api::linked::{Array, Context, Result, Str, View, number};

use crate::encoding::Encoding;
use crate::settings;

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
        let mut out = Vec::with_capacity(string.len());
        for point in encoding.points(string) {
            let reference =
                number_of(point).map(|number| if hex { format!("&#x{number:X};") } else { format!("&#{number};") });
            match reference {
                Some(reference) => out.extend(reference.chars().map(u32::from)),
                None => out.push(point),
            }
        }
        Ok(encoding.encode_points(&out, settings::substitute(cx)))
    }

    fn mb_decode_numericentity(cx: &mut Context, string: &Str, map: &Array, encoding: Option<&Str>) -> Result<Str> {
        let (encoding, map) = (Encoding::argument(cx, 3, encoding)?, read_map(cx, map)?);
        let code_of = |number: u32| {
            map.iter().find_map(|&[first, last, offset, _]| {
                Some(number.wrapping_sub(offset)).filter(|code| (first..=last).contains(code))
            })
        };
        let points = encoding.points(string);
        let (mut out, mut rest) = (Vec::with_capacity(points.len()), &points[..]);
        while let [first, after @ ..] = rest {
            let reference = read_reference(rest).and_then(|(number, after)| Some((code_of(number)?, after)));
            let (point, after) = reference.unwrap_or((*first, after));
            out.push(point);
            rest = after;
        }
        Ok(encoding.encode_points(&out, settings::substitute(cx)))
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
fn read_reference(text: &[u32]) -> Option<(u32, &[u32])> {
    let text = text.strip_prefix(&['&'.into(), '#'.into()])?;
    let (text, radix, max_len) = text.strip_prefix(&['x'.into()]).map_or((text, 10, 10), |text| (text, 16, 8));
    let mut digits = text.iter().map_while(|&digit| char::from_u32(digit)?.to_digit(radix));
    let len = Some(digits.clone().count()).filter(|len| (1..=max_len).contains(len))?;
    let number = digits.try_fold(0_u32, |number, digit| number.checked_mul(radix)?.checked_add(digit))?;
    Some((number, text[len..].strip_prefix(&[';'.into()]).unwrap_or(&text[len..])))
}
