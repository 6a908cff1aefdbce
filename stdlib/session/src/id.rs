//! Session ids.

use howdah_ext_api::linked::{Context, Result, Str};

use crate::settings::quantity;

pub(crate) const MAX_LENGTH: usize = 256;
pub(crate) const ALLOWED: &str = "Only the A-Z, a-z, 0-9, \"-\", and \",\" characters are allowed";

/// An id with `n` bits in each character uses the first `2^n` of these.
const ALPHABET: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,-";

pub(crate) fn is_well_formed(id: &[u8]) -> bool {
    (1..=MAX_LENGTH).contains(&id.len()) && id.iter().all(|byte| ALPHABET.contains(byte))
}

/// As much of an id as PHP heeds.
pub(crate) fn up_to_nul(id: &Str) -> Str {
    id.slice(..memchr::memchr(0, id).unwrap_or(id.len()))
}

/// Whether an id can stand in a header or in HTML as it is.
pub(crate) fn is_safe_to_print(id: &[u8]) -> bool {
    !id.iter().any(|byte| b"\r\n\t <>'\"\\".contains(byte))
}

pub(crate) fn fill_randomly(cx: &mut Context, bytes: &mut [u8]) -> Result {
    getrandom::fill(bytes).map_err(|_| cx.error("Random\\RandomException", "Could not gather sufficient random data"))
}

pub(crate) fn generate(cx: &mut Context) -> Result<Str> {
    let mask = (1 << quantity(cx, "session.sid_bits_per_character").clamp(4, 6)) - 1;
    let id = &mut [0; MAX_LENGTH][..quantity(cx, "session.sid_length").clamp(22, MAX_LENGTH as i64) as usize];
    fill_randomly(cx, id)?;
    id.iter_mut().for_each(|byte| *byte = ALPHABET[usize::from(*byte) & mask]);
    Ok(Str::new(id))
}
