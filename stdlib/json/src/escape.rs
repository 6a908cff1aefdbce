//! Writing a string as JSON.

use howdah_ext_api::linked::StrBuf;

use crate::error::Error;
use crate::flags::Flags;
use crate::scan::{first_char, plain_len};

/// Writes the string in quotes. On an error, part of it has been written.
#[inline(always)]
pub(crate) fn write_string(out: &mut StrBuf, mut rest: &[u8], flags: Flags) -> Result<(), Error> {
    out.push(b'"');
    loop {
        let plain = match flags.intersects(Flags::HEX_TAG | Flags::HEX_AMP | Flags::HEX_APOS) {
            false => plain_len(rest, *b"\"\\/"),
            true => plain_len(rest, *b"\"\\/<>&'"),
        };
        out.extend(&rest[..plain]);
        if plain == rest.len() {
            out.push(b'"');
            return Ok(());
        }
        rest = &rest[plain + write_special(out, &rest[plain..], flags)?..];
    }
}

/// Writes the first character, and returns its length.
#[inline(never)]
fn write_special(out: &mut StrBuf, text: &[u8], flags: Flags) -> Result<usize, Error> {
    let escape: &[u8] = match text[0] {
        b'"' if flags.contains(Flags::HEX_QUOT) => br"\u0022",
        b'"' => b"\\\"",
        b'\\' => br"\\",
        b'/' if !flags.contains(Flags::UNESCAPED_SLASHES) => br"\/",
        0x08 => br"\b",
        0x0c => br"\f",
        b'\n' => br"\n",
        b'\r' => br"\r",
        b'\t' => br"\t",
        b'<' if flags.contains(Flags::HEX_TAG) => br"\u003C",
        b'>' if flags.contains(Flags::HEX_TAG) => br"\u003E",
        b'&' if flags.contains(Flags::HEX_AMP) => br"\u0026",
        b'\'' if flags.contains(Flags::HEX_APOS) => br"\u0027",
        byte @ ..0x20 => &unit_escape(byte.into()),
        0x80.. => return write_wide(out, text, flags),
        _ => &text[..1],
    };
    out.extend(escape);
    Ok(1)
}

fn write_wide(out: &mut StrBuf, text: &[u8], flags: Flags) -> Result<usize, Error> {
    let (character, len) = match first_char(text) {
        Some(character) => (character, character.len_utf8()),
        None if flags.contains(Flags::INVALID_UTF8_IGNORE) => return Ok(invalid_len(text)),
        None if flags.contains(Flags::INVALID_UTF8_SUBSTITUTE) => (char::REPLACEMENT_CHARACTER, invalid_len(text)),
        None => return Err(Error::Utf8),
    };
    // JavaScript's strings could not hold these two until 2019.
    let breaks_line =
        matches!(character, '\u{2028}' | '\u{2029}') && !flags.contains(Flags::UNESCAPED_LINE_TERMINATORS);
    if flags.contains(Flags::UNESCAPED_UNICODE) && !breaks_line {
        out.push_char(character);
    } else {
        character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| out.extend(&unit_escape(unit)));
    }
    Ok(len)
}

/// How many bytes make up an invalid sequence: as many as its first promises, up to one that could start another.
fn invalid_len(text: &[u8]) -> usize {
    let promised = if matches!(text[0], 0xc2..=0xf4) { text[0].leading_ones() as usize } else { 1 };
    1 + text[1..].iter().take(promised - 1).take_while(|byte| !matches!(byte, ..0x80 | 0xc2..=0xf4)).count()
}

fn unit_escape(unit: u16) -> [u8; 6] {
    let digit = |shift: u16| b"0123456789abcdef"[usize::from(unit >> shift & 0xf)];
    [b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]
}
