//! The filters that rewrite a string.

use howdah_ext_api::linked::*;

use crate::options::{Options, flag};

pub fn is_url_byte(byte: u8) -> bool {
    byte.is_ascii_graphic()
}

pub fn keep(text: &[u8], is_kept: impl Fn(u8) -> bool) -> Str {
    let mut kept = StrBuf::with_capacity(text.len());
    text.iter().filter(|&&byte| is_kept(byte)).for_each(|&byte| kept.push(byte));
    kept.finish()
}

/// Applies the `FILTER_FLAG_STRIP_*` flags, and has `encode` write each byte that is left.
fn rewrite(text: &[u8], options: &Options, encode: impl Fn(&mut StrBuf, u8)) -> Str {
    let mut out = StrBuf::with_capacity(text.len());
    for &byte in text {
        let stripping_flag = match byte {
            ..32 => flag::STRIP_LOW,
            127.. => flag::STRIP_HIGH,
            b'`' => flag::STRIP_BACKTICK,
            _ => 0,
        };
        if !options.has(stripping_flag) {
            encode(&mut out, byte);
        }
    }
    out.finish()
}

/// Strips, and writes as numeric entities the bytes that `is_special` or the `FILTER_FLAG_ENCODE_*` flags name.
pub fn with_entities(text: &[u8], options: &Options, is_special: impl Fn(u8) -> bool) -> Str {
    rewrite(text, options, |out, byte| {
        let encoding_flag = match byte {
            ..32 => flag::ENCODE_LOW,
            127.. => flag::ENCODE_HIGH,
            b'&' => flag::ENCODE_AMP,
            _ => 0,
        };
        if is_special(byte) || options.has(encoding_flag) {
            out.extend(b"&#");
            out.push_int(byte.into());
            out.push(b';');
        } else {
            out.push(byte);
        }
    })
}

pub fn percent_encoded(text: &[u8], options: &Options) -> Str {
    const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
    rewrite(text, options, |out, byte| match byte {
        b'-' | b'.' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => out.push(byte),
        _ => out.extend(&[b'%', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]),
    })
}

pub fn without_tags(cx: &mut Context, text: &[u8], options: &Options) -> Result<Str> {
    let encoded = with_entities(text, options, |byte| b"'\"".contains(&byte) && !options.has(flag::NO_ENCODE_QUOTES));
    // Here `<` opens a tag even before a space, which for `strip_tags` it does not.
    let marked = encoded.split(|&byte| byte == b'<').collect::<Vec<_>>().join(&b"<a"[..]);
    cx.call_function("strip_tags", &[marked.into()])?.to_str(cx)
}

pub fn float_characters(text: &[u8], options: &Options) -> Str {
    keep(text, |byte| match byte {
        b'.' => options.has(flag::ALLOW_FRACTION),
        b',' => options.has(flag::ALLOW_THOUSAND),
        b'e' | b'E' => options.has(flag::ALLOW_SCIENTIFIC),
        _ => is_integer_byte(byte),
    })
}

pub fn is_integer_byte(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'+' | b'-')
}

pub fn is_email_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"!#$%&'*+-=?^_`{|}~@.[]".contains(&byte)
}
