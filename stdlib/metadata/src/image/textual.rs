//! The formats that are text: XBM and SVG.

use howdah_ext_api::linked::*;
use memchr::{memchr, memmem};

use super::Size;
use super::source::{Reading, Source, Stop, require};

/// How far into a file its size is looked for.
const LONGEST_HEADER: usize = 1 << 17;

pub fn xbm(source: &mut Source<'_>) -> Reading<Size> {
    let mut size = Size::default();
    for line in source.up_to(0, LONGEST_HEADER)?.split(|&byte| byte == b'\n') {
        let Some(definition) = line.strip_prefix(b"#define") else { continue };
        let mut words = definition.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let (Some(name), Some(value)) = (words.next(), words.next()) else { continue };
        match name.rsplit(|&byte| byte == b'_').next() {
            Some(b"width") => size.width = Value::from(value).to_int_silently() as u32,
            Some(b"height") => size.height = Value::from(value).to_int_silently() as u32,
            _ => {}
        }
        if size.width > 0 && size.height > 0 {
            return Ok(size);
        }
    }
    Err(Stop::Malformed)
}

fn after<'a>(text: &'a [u8], ending: &[u8]) -> Option<&'a [u8]> {
    Some(&text[memmem::find(text, ending)? + ending.len()..])
}

/// What follows the `<` of a document's first element.
fn root_element(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        text = match text.trim_ascii_start().strip_prefix(b"<")? {
            [b'?', rest @ ..] => after(rest, b"?>")?,
            [b'!', b'-', b'-', rest @ ..] => after(rest, b"-->")?,
            [b'!', rest @ ..] if rest[..memchr(b'>', rest)?].contains(&b'[') => after(after(rest, b"]")?, b">")?,
            [b'!', rest @ ..] => after(rest, b">")?,
            element => return Some(element),
        };
    }
}

fn attribute<'a>(mut attributes: &'a [u8], wanted: &[u8]) -> Option<&'a [u8]> {
    loop {
        let (name, rest) = attributes.split_at(memchr(b'=', attributes)?);
        let (&quote, rest) = rest[1..].trim_ascii_start().split_first().filter(|_| !name.contains(&b'>'))?;
        let (value, rest) = rest.split_at(memchr(quote, rest)?);
        if name.trim_ascii() == wanted {
            return Some(value);
        }
        attributes = &rest[1..];
    }
}

/// A whole number, and any unit after it.
fn length(text: &[u8]) -> Option<(u32, Option<Str>)> {
    let (digits, unit) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = str::from_utf8(digits).ok()?.parse().ok().filter(|_| unit.iter().all(u8::is_ascii_alphabetic))?;
    Some((number, (!matches!(unit, b"" | b"px")).then(|| unit.into())))
}

pub fn svg(source: &mut Source<'_>) -> Reading<Size> {
    let element = root_element(source.up_to(0, LONGEST_HEADER)?).ok_or(Stop::Malformed)?;
    let (name, attributes) = element.split_at(element.iter().take_while(|byte| !byte.is_ascii_whitespace()).count());
    require(name.rsplit(|&byte| byte == b':').next().is_some_and(|local| local.eq_ignore_ascii_case(b"svg")))?;
    let side = |name| attribute(attributes, name).and_then(length).ok_or(Stop::Malformed);
    let ((width, width_unit), (height, height_unit)) = (side(b"width")?, side(b"height")?);
    Ok(Size { units: [width_unit, height_unit], ..Size::new(width, height) })
}
