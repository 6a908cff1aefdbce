//! Measuring, slicing, repeating and padding.

use howdah_ext_api::linked::{Array, Context, Level, Result, Str, StrBuf, Value};

use crate::rewrite::map_bytes;
use crate::window;

howdah_ext_api::declarations!("bytes");

const PAD_LEFT: i64 = 0;
const PAD_RIGHT: i64 = 1;
const PAD_BOTH: i64 = 2;

impl Functions for Natives {
    #[inline]
    fn strlen(_: &mut Context, string: &Str) -> Result<i64> {
        Ok(string.len() as i64)
    }

    #[inline]
    fn ord(cx: &mut Context, character: &Str) -> Result<i64> {
        match character.len() {
            1 => {}
            0 => cx.report(Level::DEPRECATED, "Providing an empty string is deprecated")?,
            _ => cx.report(
                Level::DEPRECATED,
                "Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead",
            )?,
        }
        Ok(character.first().map_or(0, |&byte| byte.into()))
    }

    #[inline]
    fn chr(cx: &mut Context, codepoint: i64) -> Result<Str> {
        if u8::try_from(codepoint).is_err() {
            cx.report(
                Level::DEPRECATED,
                "Providing a value not in-between 0 and 255 is deprecated, this is because a byte value must be in \
                 the [0, 255] interval. The value used will be constrained using % 256",
            )?;
        }
        Ok(Str::byte(codepoint as u8))
    }

    #[inline(always)]
    fn substr(_: &mut Context, string: &Str, offset: i64, length: Option<i64>) -> Result<Str> {
        Ok(string.slice(window::clamp(string.len(), offset, length)))
    }

    fn strrev(_: &mut Context, string: &Str) -> Result<Str> {
        let mut reversed = string.clone();
        if string.len() > 1 {
            reversed.make_mut().reverse();
        }
        Ok(reversed)
    }

    fn str_repeat(cx: &mut Context, string: &Str, times: i64) -> Result<Str> {
        let times = usize::try_from(times).map_err(|_| cx.argument_error(2, "must be greater than or equal to 0"))?;
        if times == 1 {
            return Ok(string.clone());
        }
        let len = cx.reserve(times, string.len())?;
        let mut out = StrBuf::with_capacity(len);
        push_cycled(&mut out, string, len);
        Ok(out.finish())
    }

    fn str_pad(cx: &mut Context, string: &Str, length: i64, pad_string: &Str, pad_type: i64) -> Result<Str> {
        if length <= string.len() as i64 {
            return Ok(string.clone());
        }
        if pad_string.is_empty() {
            return Err(cx.argument_error(3, "must not be empty"));
        }
        let missing = length as usize - string.len();
        let left = match pad_type {
            PAD_LEFT => missing,
            PAD_RIGHT => 0,
            PAD_BOTH => missing / 2,
            _ => return Err(cx.argument_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH")),
        };
        let mut out = StrBuf::with_capacity(cx.reserve(length as usize, 1)?);
        push_cycled(&mut out, pad_string, left);
        out.extend(string);
        push_cycled(&mut out, pad_string, missing - left);
        Ok(out.finish())
    }

    fn str_rot13(_: &mut Context, string: &Str) -> Result<Str> {
        Ok(map_bytes(string, |byte| match byte.to_ascii_lowercase() {
            b'a'..=b'm' => byte + 13,
            b'n'..=b'z' => byte - 13,
            _ => byte,
        }))
    }

    fn count_chars(cx: &mut Context, string: &Str, mode: i64) -> Result<Value> {
        if !(0..=4).contains(&mode) {
            return Err(cx.argument_error(2, "must be between 0 and 4 (inclusive)"));
        }
        let mut counts = [0usize; 256];
        string.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        let wants_used = mode % 2 == 1;
        let wanted = (0..counts.len()).filter(|&byte| mode == 0 || (counts[byte] > 0) == wants_used);
        if mode >= 3 {
            return Ok(wanted.map(|byte| byte as u8).collect::<Vec<_>>().into());
        }
        let mut table = Array::new();
        wanted.for_each(|byte| table.set(byte, counts[byte]));
        Ok(table.into())
    }
}

/// Appends the first `len` bytes of a pattern that repeats without end.
#[inline(always)]
fn push_cycled(out: &mut StrBuf, pattern: &[u8], len: usize) {
    /// Up to here, reading back what was just written would cost more than doubling saves.
    const SHORT: usize = 48;
    if let [byte] = *pattern {
        return out.fill(byte, len);
    }
    let (start, mut done) = (out.len(), 0);
    if len < pattern.len() {
        return out.extend(&pattern[..len]);
    }
    while done < len.min(SHORT) && done + pattern.len() <= len {
        out.extend(pattern);
        done += pattern.len();
    }
    while done < len {
        let step = done.min(len - done);
        out.extend_from_within(start..start + step);
        done += step;
    }
}
