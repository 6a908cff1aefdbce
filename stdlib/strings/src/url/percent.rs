//! Percent-encoding.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

use crate::byte_set::ByteSet;
use crate::find::{byte_positions, find_one_of};
use crate::rewrite::{escape, hex_byte, push_hex_escape, rewrite};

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

/// As forms are sent, with `+` for a space.
pub(super) fn encode_form(string: &Str) -> Str {
    static RESERVED: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._").complement();
    escape(string, &RESERVED, |out, byte| if byte == b' ' { out.push(b'+') } else { push_hex_escape(out, b'%', byte) })
}

/// As RFC 3986 has it.
pub fn encode_raw(string: &Str) -> Str {
    static RESERVED: ByteSet = ByteSet::ALPHANUMERIC.with(b"-._~").complement();
    escape(string, &RESERVED, |out, byte| push_hex_escape(out, b'%', byte))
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
