//! Escaping with backslashes.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use crate::byte_set::{ByteSet, span};
use crate::find::find_byte;
use crate::rewrite::{escape, hex_value, rewrite};

howdah_ext_api::declarations!("slashes");

/// The letters that C gives to the control characters from [`BELL`] on.
const CONTROL_LETTERS: &[u8; 7] = b"abtnvfr";
const BELL: u8 = 7;

impl Functions for Natives {
    fn addslashes(_: &mut Context, string: &Str) -> Result<Str> {
        static SPECIAL: ByteSet = ByteSet::of(b"\0'\"\\");
        Ok(escape(string, &SPECIAL, |out, byte| out.extend(&[b'\\', if byte == 0 { b'0' } else { byte }])))
    }

    fn stripslashes(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(rewrite(string, find_backslash, |out, rest| {
            let Some(&byte) = rest.get(1) else { return 1 };
            out.push(if byte == b'0' { 0 } else { byte });
            2
        }))
    }

    fn addcslashes(cx: &mut Context, string: &Str, characters: &Str) -> Result<Str> {
        if string.is_empty() {
            return Ok(Str::empty());
        }
        Ok(escape(string, &ByteSet::parse(cx, characters)?, write_c_escape))
    }

    fn stripcslashes(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(rewrite(string, find_backslash, |out, rest| {
            let (byte, len) = read_c_escape(&rest[1..]);
            out.push(byte);
            1 + len
        }))
    }

    fn quotemeta(_: &mut Context, string: &Str) -> Result<Str> {
        static SPECIAL: ByteSet = ByteSet::of(b".\\+*?[^$()]");
        Ok(escape(string, &SPECIAL, |out, byte| out.extend(&[b'\\', byte])))
    }
}

fn find_backslash(bytes: &[u8]) -> Option<usize> {
    find_byte(bytes, b'\\')
}

fn write_c_escape(out: &mut StrBuf, byte: u8) {
    out.push(b'\\');
    match byte {
        b' '..=b'~' => out.push(byte),
        BELL..=b'\r' => out.push(CONTROL_LETTERS[usize::from(byte - BELL)]),
        _ => out.extend(&[byte >> 6, byte >> 3 & 7, byte & 7].map(|digit| b'0' + digit)),
    }
}

/// The byte that what follows a backslash stands for, and how long that is.
fn read_c_escape(escape: &[u8]) -> (u8, usize) {
    let number = |digits: &[u8], radix: u8, max_len: usize| {
        let len = span(&digits[..max_len.min(digits.len())], |digit| char::from(digit).is_digit(radix.into()));
        let values = digits[..len].iter().filter_map(|&digit| hex_value(digit));
        (values.fold(0u8, |byte, digit| byte.wrapping_mul(radix) + digit), len)
    };
    match *escape {
        [] => (b'\\', 0),
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => {
            let (byte, len) = number(&escape[1..], 16, 2);
            (byte, 1 + len)
        }
        [b'0'..=b'7', ..] => number(escape, 8, 3),
        [other, ..] => (find_byte(CONTROL_LETTERS, other).map_or(other, |index| BELL + index as u8), 1),
    }
}
