//! Changing the case of letters, and counting with them.

use howdah_ext_api::linked::{Context, Result, Str, cat};

use crate::byte_set::ByteSet;
use crate::rewrite::map_bytes;

howdah_ext_api::declarations!("case");

impl Functions for Natives {
    #[inline]
    fn strtolower(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(map_bytes(string, |byte| byte.to_ascii_lowercase()))
    }

    fn strtoupper(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(map_bytes(string, |byte| byte.to_ascii_uppercase()))
    }

    fn ucfirst(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(map_first(string, u8::to_ascii_uppercase))
    }

    fn lcfirst(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(map_first(string, u8::to_ascii_lowercase))
    }

    fn ucwords(cx: &mut Context, string: &Str, separators: &Str) -> Result<Str> {
        let mut result = string.clone();
        if !string.is_empty() {
            let separators = ByteSet::parse(cx, separators)?;
            let mut starts_word = true;
            for byte in result.make_mut() {
                if starts_word {
                    byte.make_ascii_uppercase();
                }
                starts_word = separators.contains(*byte);
            }
        }
        Ok(result)
    }

    fn str_increment(cx: &mut Context, string: &Str) -> Result<Str> {
        let (result, has_carry) = step(cx, string, *b"zZ9", *b"aA0", 1)?;
        let carry = if result[0] == b'0' { b'1' } else { result[0] };
        Ok(if has_carry { Str::concat(&[&[carry], &result]) } else { result })
    }

    fn str_decrement(cx: &mut Context, string: &Str) -> Result<Str> {
        let (result, has_borrow) = step(cx, string, *b"aA0", *b"zZ9", -1)?;
        if string[0] == b'0' || (has_borrow && string.len() == 1) {
            return Err(cx.argument_error(1, cat!("\"", string, "\" is out of decrement range")));
        }
        Ok(if has_borrow || matches!(*result, [b'0', _, ..]) { result.slice(1..) } else { result })
    }
}

#[inline]
fn map_first(string: &Str, change: impl Fn(&u8) -> u8) -> Str {
    let mut result = string.clone();
    if let Some(first) = string.first().map(change).filter(|&first| first != string[0]) {
        result.make_mut()[0] = first;
    }
    result
}

/// Turns a string like an odometer, whose wheels wrap from `ends` to `starts`. Also says whether all of them wrapped.
fn step(cx: &mut Context, string: &Str, ends: [u8; 3], starts: [u8; 3], delta: i8) -> Result<(Str, bool)> {
    if string.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    if !string.iter().all(u8::is_ascii_alphanumeric) {
        return Err(cx.argument_error(1, "must be composed only of alphanumeric ASCII characters"));
    }
    let mut result = string.clone();
    let all_wrapped = result.make_mut().iter_mut().rev().all(|byte| {
        let wheel = ends.iter().position(|end| end == byte);
        *byte = wheel.map_or(byte.wrapping_add_signed(delta), |wheel| starts[wheel]);
        wheel.is_some()
    });
    Ok((result, all_wrapped))
}
