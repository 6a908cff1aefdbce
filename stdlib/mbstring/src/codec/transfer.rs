//! The ways to carry bytes as text that PHP still counts among its encodings.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use howdah_ext_api::linked::StrBuf;
use howdah_stdlib_strings::{html4_character, html4_entity};

use super::BAD;

pub(super) const BASE64_DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transfer {
    Base64,
    Uuencode,
    Html,
    QuotedPrintable,
}

pub(super) fn base64_value(digit: u8) -> Option<u32> {
    Some(u32::from(match digit {
        b'A'..=b'Z' => digit - b'A',
        b'a'..=b'z' => digit - b'a' + 26,
        b'0'..=b'9' => digit - b'0' + 52,
        b'+' => 62,
        b'/' => 63,
        _ => return None,
    }))
}

/// The byte that two hexadecimal digits spell.
pub(crate) fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}

/// Regroups digits of six bits as bytes. One that is missing is an error in its place.
fn regroup(digits: impl Iterator<Item = Option<u32>>, out: &mut Vec<u32>) {
    let mut group = Vec::with_capacity(4);
    let flush = |group: &mut Vec<u32>, out: &mut Vec<u32>| {
        let bits = group.iter().fold(0, |bits, digit| bits << 6 | digit) << (6 * (4 - group.len()));
        out.extend([16, 8, 0].into_iter().take(group.len().saturating_sub(1)).map(|shift| bits >> shift & 0xff));
        group.clear();
    };
    for digit in digits {
        match digit {
            Some(digit) => group.push(digit),
            None => out.push(BAD),
        }
        if group.len() == 4 {
            flush(&mut group, out);
        }
    }
    flush(&mut group, out);
}

fn decode_quoted(mut bytes: &[u8], out: &mut Vec<u32>) {
    while !bytes.is_empty() {
        let (kept, rest): (&[u8], _) = match bytes {
            [b'=', high, low, rest @ ..] if let Some(byte) = hex_byte(*high, *low) => {
                out.push(byte.into());
                (b"", rest)
            }
            [b'=', high, _, ..] if high.is_ascii_hexdigit() => bytes.split_at(3),
            [b'=', b'\r', b'\n', rest @ ..] | [b'=', b'\n', rest @ ..] => (b"", rest),
            [b'=', b'\r', _, ..] => bytes[2..].split_at(1),
            [b'=', _, ..] => bytes.split_at(2),
            _ => bytes.split_at(1),
        };
        out.extend(kept.iter().map(|&byte| u32::from(byte)));
        bytes = rest;
    }
}

fn decode_uuencoded(bytes: &[u8], out: &mut Vec<u32>) {
    let value = |byte: &u8| u32::from(byte.wrapping_sub(b' ') & 0x3f);
    for line in bytes.split(|&byte| byte == b'\n').skip_while(|line| !line.starts_with(b"begin ")).skip(1) {
        let Some((size, digits)) = line.split_first() else { continue };
        let end = out.len() + value(size) as usize;
        regroup(digits.as_chunks::<4>().0.as_flattened().iter().map(|digit| Some(value(digit))), out);
        out.truncate(end);
    }
}

/// The character that the text after an ampersand refers to, and how long the reference is.
fn html_reference(text: &[u8]) -> Option<(u32, usize)> {
    let len =
        text.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#').filter(|&len| text[len] == b';')?;
    let number = |digits, radix| u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
    let point = match &text[..len] {
        [b'#', b'x' | b'X', digits @ ..] => number(digits, 16),
        [b'#', digits @ ..] => number(digits, 10),
        name => html4_character(name),
    };
    point.filter(|&point| point < 0x11_0000).map(|point| (point, len + 1))
}

pub(super) fn write_html(point: u32, out: &mut StrBuf) -> Option<()> {
    match point {
        ..0x80 => out.push(point as u8),
        BAD => return None,
        _ if let Some(name) = html4_entity(point) => write!(out, "&{name};").ok()?,
        _ => write!(out, "&#{point};").ok()?,
    }
    Some(())
}

fn write_quoted(bytes: &[u8], out: &mut StrBuf) {
    const MAX_LINE: usize = 72;
    let mut line_start = 0;
    for &byte in bytes {
        if out.len() - line_start >= MAX_LINE && !matches!(byte, 0 | b'\r' | b'\n') {
            out.extend(b"=\r\n");
            line_start = out.len();
        }
        match byte {
            b'\r' => {}
            b'\n' => out.extend(b"\r\n"),
            b'=' | 0x80.. => _ = write!(out, "={byte:02X}"),
            _ => out.push(byte),
        }
        if matches!(byte, 0 | b'\n') {
            line_start = out.len();
        }
    }
}

fn write_uuencoded(bytes: &[u8], out: &mut StrBuf) {
    let digit = |value: u32| if value == 0 { b'`' } else { b' ' + value as u8 };
    out.extend(if bytes.is_empty() { b"" } else { b"begin 0644 filename\n" });
    for line in bytes.chunks(45) {
        out.push(digit(line.len() as u32));
        STANDARD.encode(line).bytes().for_each(|byte| out.push(digit(base64_value(byte).unwrap_or(0))));
        out.push(b'\n');
    }
}

impl Transfer {
    pub(crate) fn deprecation(self) -> String {
        let (subject, functions) = match self {
            Self::Base64 => ("Base64", "base64_encode/base64_decode"),
            Self::Uuencode => ("Uuencode", "convert_uuencode/convert_uudecode"),
            Self::Html => {
                ("HTML entities", "htmlspecialchars, htmlentities, or mb_encode_numericentity/mb_decode_numericentity")
            }
            Self::QuotedPrintable => ("QPrint", "quoted_printable_encode/quoted_printable_decode"),
        };
        format!("Handling {subject} via mbstring is deprecated; use {functions} instead")
    }

    pub(crate) fn decode(self, mut bytes: &[u8], out: &mut Vec<u32>) {
        match self {
            Self::Base64 => {
                regroup(bytes.iter().filter(|byte| !b"= \t\r\n".contains(byte)).map(|&digit| base64_value(digit)), out)
            }
            Self::Uuencode => decode_uuencoded(bytes, out),
            Self::QuotedPrintable => decode_quoted(bytes, out),
            Self::Html => {
                while let Some(&byte) = bytes.split_off_first() {
                    let reference = if byte == b'&' { html_reference(bytes) } else { None };
                    let (point, len) = reference.unwrap_or((byte.into(), 0));
                    out.push(point);
                    bytes = &bytes[len..];
                }
            }
        }
    }

    /// Writes bytes in lines. HTML has no way to.
    pub(super) fn wrap(self, bytes: &[u8], out: &mut StrBuf) {
        match self {
            Self::Base64 => out
                .extend(bytes.chunks(57).map(|line| STANDARD.encode(line)).collect::<Vec<_>>().join("\r\n").as_bytes()),
            Self::Uuencode => write_uuencoded(bytes, out),
            Self::QuotedPrintable => write_quoted(bytes, out),
            Self::Html => out.extend(bytes),
        }
    }
}
