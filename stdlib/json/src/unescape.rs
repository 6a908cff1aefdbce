//! Reading a JSON string that holds more than printable ASCII.

use howdah_ext_api::linked::StrBuf;

use crate::error::Error;
use crate::flags::Flags;
use crate::scan::{first_char, plain_len};

/// Reads from after an opening quote. Returns the contents, and what follows the closing quote.
#[inline(never)]
pub(crate) fn read_string(mut rest: &[u8], flags: Flags) -> Result<(StrBuf, &[u8]), Error> {
    let mut contents = StrBuf::new();
    loop {
        let plain;
        (plain, rest) = rest.split_at(plain_len(rest, *b"\"\\"));
        contents.extend(plain);
        let (character, len) = match rest {
            [b'"', after @ ..] => return Ok((contents, after)),
            [b'\\', ..] => read_escape(rest)?,
            [] | [..0x20, ..] => return Err(Error::ControlCharacter),
            _ => match first_char(rest) {
                Some(character) => (character, character.len_utf8()),
                None if flags.contains(Flags::INVALID_UTF8_SUBSTITUTE) => (char::REPLACEMENT_CHARACTER, 1),
                None if flags.contains(Flags::INVALID_UTF8_IGNORE) => {
                    rest = &rest[1..];
                    continue;
                }
                None => return Err(Error::Utf8),
            },
        };
        contents.push_char(character);
        rest = &rest[len..];
    }
}

/// The character that an escape stands for, and the escape's length.
fn read_escape(text: &[u8]) -> Result<(char, usize), Error> {
    let character = match text.get(1) {
        Some(&byte @ (b'"' | b'\\' | b'/')) => byte.into(),
        Some(b'b') => '\x08',
        Some(b'f') => '\x0c',
        Some(b'n') => '\n',
        Some(b'r') => '\r',
        Some(b't') => '\t',
        _ => {
            let units = text.chunks(6).take(2).map_while(code_unit);
            let character = char::decode_utf16(units).next().ok_or(Error::Syntax)?.map_err(|_| Error::Utf16)?;
            return Ok((character, 6 * character.len_utf16()));
        }
    };
    Ok((character, 2))
}

fn code_unit(escape: &[u8]) -> Option<u16> {
    let digits = escape.strip_prefix(br"\u").filter(|digits| digits.len() == 4)?;
    digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
}
