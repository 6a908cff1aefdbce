//! Percent-encoding.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use crate::byte_set::ByteSet;
use crate::find::{byte_positions, find_one_of};
use crate::rewrite::{UPPER_HEX, hex_byte, rewrite};

howdah_ext_api::declarations!("url/percent");

impl Functions for Natives {
    fn urlencode(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(encode_form(string))
    }

    fn rawurlencode(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(encode_raw(string))
    }

    fn urldecode(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(decode_form(string))
    }

    fn rawurldecode(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(decode_raw(string))
    }
}

/// Which bytes are changed, and into what.
struct Encoding {
    reserved: ByteSet,
    spellings: [[u8; 4]; 256],
}

impl Encoding {
    const fn new(unreserved: &[u8], space: [u8; 4]) -> Self {
        let (reserved, mut spellings) = (ByteSet::ALPHANUMERIC.with(unreserved).complement(), [space; 256]);
        let mut byte = 0;
        while byte < spellings.len() {
            if !reserved.contains(byte as u8) {
                spellings[byte] = [byte as u8, 0, 0, 1];
            } else if byte as u8 != b' ' {
                spellings[byte] = [b'%', UPPER_HEX[byte >> 4], UPPER_HEX[byte & 15], 3];
            }
            byte += 1;
        }
        Self { reserved, spellings }
    }

    #[inline(always)]
    fn apply(&self, string: &Str) -> Str {
        let Some(first) = self.reserved.find_in(string) else { return string.clone() };
        let (plain, rest) = string.split_at(first);
        let mut out = StrBuf::with_capacity(string.len() + rest.len() / 4 + 2 * rest.len().min(1024) + 1);
        out.extend(plain);
        out.extend_spelled(rest, &self.spellings);
        out.finish()
    }
}

/// As forms are sent, with `+` for a space.
pub(super) fn encode_form(string: &Str) -> Str {
    static FORM: Encoding = Encoding::new(b"-._", [b'+', 0, 0, 1]);
    FORM.apply(string)
}

/// As RFC 3986 has it.
pub fn encode_raw(string: &Str) -> Str {
    static RAW: Encoding = Encoding::new(b"-._~", [b'%', b'2', b'0', 3]);
    RAW.apply(string)
}

/// Undoes `%` escapes.
pub fn decode_raw(string: &Str) -> Str {
    let mut signs = byte_positions(string, b'%').peekable();
    if signs.peek().is_none() {
        return string.clone();
    }
    let (mut out, mut done) = (StrBuf::with_capacity(string.len()), 0);
    // No sign lies within an escape, as it is no hex digit.
    for at in signs {
        out.extend(&string[done..at]);
        done = at + decode_one(&mut out, &string[at..]);
    }
    out.extend(&string[done..]);
    out.finish()
}

/// Undoes `%` escapes, and takes `+` for a space.
pub fn decode_form(string: &Str) -> Str {
    rewrite(string, |bytes| find_one_of(bytes, *b"%+"), decode_one)
}

#[inline(always)]
fn decode_one(out: &mut StrBuf, text: &[u8]) -> usize {
    let (byte, len) =
        if text[0] == b'+' { (b' ', 1) } else { hex_byte(&text[1..]).map_or((b'%', 1), |byte| (byte, 3)) };
    out.push(byte);
    len
}
