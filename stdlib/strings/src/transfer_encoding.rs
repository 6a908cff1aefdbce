//! Writing any bytes as printable ones: base64, hexadecimal, quoted-printable and uuencode. Also Latin-1 as UTF-8.

use base64_simd::{AsOut, STANDARD as BASE64};
use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use crate::byte_set::{ByteSet, span};
use crate::find::find_byte;
use crate::html::charset::Charset;
use crate::rewrite::{escape, hex_byte, push_hex_escape, rewrite};

howdah_ext_api::declarations!("transfer_encoding");

static NON_ASCII: ByteSet = ByteSet::EMPTY.with_range(0x80, 0xff);
const UUENCODED_LINE: usize = 45;

impl Functions for Natives {
    fn base64_encode(_: &mut Context, string: &Str) -> Result<Str> {
        let mut out = zeros(4 * string.len().div_ceil(3));
        _ = BASE64.encode(string, out[..].as_out());
        Ok(out.finish())
    }

    fn base64_decode(_: &mut Context, string: &Str, strict: bool) -> Result<Option<Str>> {
        Ok(decode_canonical_base64(string).or_else(|| {
            let mut digits = base64_digits(string, strict)?;
            let len = base64_simd::forgiving_decode_inplace(&mut digits).ok()?.len();
            digits.truncate(len);
            Some(digits.finish())
        }))
    }

    fn bin2hex(_: &mut Context, string: &Str) -> Result<Str> {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
        let mut out = StrBuf::with_capacity(2 * string.len());
        out.extend_mapped(string, |byte| [digit(byte >> 4), digit(byte & 15)]);
        Ok(out.finish())
    }

    fn hex2bin(cx: &mut Context, string: &Str) -> Result<Option<Str>> {
        if !string.len().is_multiple_of(2) {
            return cx.warn("Hexadecimal input string must have an even length").map(|()| None);
        }
        let mut out = StrBuf::with_capacity(string.len() / 2);
        match string.chunks(2).try_for_each(|pair| hex_byte(pair).map(|byte| out.push(byte))) {
            Some(()) => Ok(Some(out.finish())),
            None => cx.warn("Input string must be hexadecimal string").map(|()| None),
        }
    }

    fn quoted_printable_encode(_: &mut Context, string: &Str) -> Result<Str> {
        const MAX_LINE: usize = 75;
        let mut out = StrBuf::with_capacity(string.len());
        let (mut rest, mut column) = (string.as_bytes(), 0);
        while let Some(&byte) = rest.split_off_first() {
            if let (b'\r', [b'\n', after @ ..]) = (byte, rest) {
                out.extend(b"\r\n");
                (rest, column) = (after, 0);
                continue;
            }
            let is_plain = matches!(byte, b' '..=b'~') && byte != b'=' && !(byte == b' ' && rest.starts_with(b"\r"));
            let width = if is_plain { 1 } else { 3 };
            // A UTF-8 sequence is kept on one line.
            let needed = match byte {
                ..0x80 => width,
                0x80..0xe0 => 6,
                0xe0..0xf0 => 9,
                0xf0..0xf5 => 12,
                _ => 0,
            };
            if needed > 0 && column + needed > MAX_LINE {
                out.extend(b"=\r\n");
                column = 0;
            }
            column += width;
            if is_plain { out.push(byte) } else { push_hex_escape(&mut out, b'=', byte) }
        }
        Ok(out.finish())
    }

    fn quoted_printable_decode(_: &mut Context, string: &Str) -> Result<Str> {
        let decode = |out: &mut StrBuf, rest: &[u8]| {
            if let Some(byte) = hex_byte(&rest[1..]) {
                out.push(byte);
                return 3;
            }
            let blank = 1 + span(&rest[1..], |byte| matches!(byte, b' ' | b'\t'));
            match rest[blank..] {
                [] => blank,
                [b'\r', b'\n', ..] => blank + 2,
                [b'\r' | b'\n', ..] => blank + 1,
                _ => {
                    out.push(b'=');
                    1
                }
            }
        };
        let text = string.slice(..find_byte(string, 0).unwrap_or(string.len()));
        Ok(rewrite(&text, |bytes| find_byte(bytes, b'='), decode))
    }

    fn convert_uuencode(_: &mut Context, string: &Str) -> Result<Str> {
        let digit = |bits: u32| if bits & 63 == 0 { b'`' } else { b' ' + (bits & 63) as u8 };
        let mut out = StrBuf::with_capacity(string.len() * 3 / 2);
        for line in string.chunks(UUENCODED_LINE) {
            out.push(digit(line.len() as u32));
            for group in line.chunks(3) {
                let bits = group.iter().fold(0, |bits, &byte| bits << 8 | u32::from(byte)) << (8 * (3 - group.len()));
                out.extend(&[18, 12, 6, 0].map(|shift| digit(bits >> shift)));
            }
            out.push(b'\n');
        }
        out.extend(b"`\n");
        Ok(out.finish())
    }

    fn convert_uudecode(cx: &mut Context, string: &Str) -> Result<Option<Str>> {
        if string.is_empty() {
            return Ok(None);
        }
        let decoded = uudecode(string);
        if decoded.is_none() {
            cx.warn("Argument #1 ($data) is not a valid uuencoded string")?;
        }
        Ok(decoded)
    }

    fn utf8_encode(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(escape(string, &NON_ASCII, |out, byte| out.push_char(byte.into())))
    }

    fn utf8_decode(_: &mut Context, string: &Str) -> Result<Str> {
        let narrow = |out: &mut StrBuf, rest: &[u8]| {
            let (code, len) = Charset::Utf8.next(rest);
            out.push(code.and_then(|code| u8::try_from(code).ok()).unwrap_or(b'?'));
            len
        };
        Ok(rewrite(string, |bytes| NON_ASCII.find_in(bytes), narrow))
    }
}

fn zeros(len: usize) -> StrBuf {
    let mut buffer = StrBuf::with_capacity(len);
    buffer.fill(0, len);
    buffer
}

fn decode_canonical_base64(text: &[u8]) -> Option<Str> {
    let mut out = zeros(BASE64.decoded_length(text).ok()?);
    BASE64.decode(text, out[..].as_out()).ok()?;
    Some(out.finish())
}

/// The digits alone. Strict reading passes over nothing but white space, and wants all of the padding or none.
fn base64_digits(text: &[u8], strict: bool) -> Option<StrBuf> {
    static DIGITS: ByteSet = ByteSet::ALPHANUMERIC.with(b"+/");
    let (mut digits, mut padding) = (StrBuf::with_capacity(text.len()), 0);
    for &byte in text {
        match byte {
            b'=' => padding += 1,
            b' ' | b'\t' | b'\r' | b'\n' => {}
            _ if strict && (padding > 0 || !DIGITS.contains(byte)) => return None,
            _ if DIGITS.contains(byte) => digits.push(byte),
            _ => {}
        }
    }
    let left_over = digits.len() % 4;
    if strict && (left_over == 1 || padding > 2 || (padding > 0 && left_over + padding != 4)) {
        return None;
    }
    digits.truncate(digits.len() - usize::from(left_over == 1));
    Some(digits)
}

fn uudecode(mut text: &[u8]) -> Option<Str> {
    let value = |digit: &u8| u32::from(digit.wrapping_sub(b' ') & 63);
    let mut out = StrBuf::with_capacity(text.len());
    while let Some(len @ 1..) = text.split_off_first().map(|digit| value(digit) as usize) {
        let end = out.len() + len;
        for group in text.split_off(..4 * len.div_ceil(3))?.chunks(4) {
            out.extend(&group.iter().fold(0, |bits, digit| bits << 6 | value(digit)).to_be_bytes()[1..]);
        }
        out.truncate(end);
        if len < UUENCODED_LINE {
            break;
        }
        text.split_off_first();
    }
    Some(out.finish())
}
