//! Numbers in bases from 2 to 36.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("bases");

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

impl Functions for Natives {
    fn bindec(cx: &mut Context, text: &Str) -> Result<Value> {
        parse(cx, text, 2).map(Value::from)
    }

    fn octdec(cx: &mut Context, text: &Str) -> Result<Value> {
        parse(cx, text, 8).map(Value::from)
    }

    fn hexdec(cx: &mut Context, text: &Str) -> Result<Value> {
        parse(cx, text, 16).map(Value::from)
    }

    fn decbin(_: &mut Context, num: i64) -> Result<Str> {
        Ok(format_integer(num, 2))
    }

    fn decoct(_: &mut Context, num: i64) -> Result<Str> {
        Ok(format_integer(num, 8))
    }

    fn dechex(_: &mut Context, num: i64) -> Result<Str> {
        Ok(format_integer(num, 16))
    }

    fn base_convert(cx: &mut Context, text: &Str, from: i64, to: i64) -> Result<Str> {
        let (from, to) = (base_argument(cx, 2, from)?, base_argument(cx, 3, to)?);
        match parse(cx, text, from)? {
            Number::Int(integer) => Ok(format_integer(integer, to)),
            Number::Float(float) if float.is_finite() => Ok(format_float(float, to)),
            Number::Float(_) => Err(cx.error("ValueError", cat!("An infinite value cannot be converted to base ", to))),
        }
    }
}

fn base_argument(cx: &mut Context, position: usize, base: i64) -> Result<u32> {
    match base {
        2..=36 => Ok(base as u32),
        _ => Err(cx.argument_error(position, "must be between 2 and 36 (inclusive)")),
    }
}

/// Reads the valid digits and skips the rest. A number too large for an integer goes on as a float.
#[inline]
fn parse(cx: &mut Context, text: &[u8], base: u32) -> Result<Number> {
    let digits = match (base, text.trim_ascii()) {
        (2, [b'0', b'b' | b'B', digits @ ..])
        | (8, [b'0', b'o' | b'O', digits @ ..])
        | (16, [b'0', b'x' | b'X', digits @ ..])
        | (_, digits) => digits,
    };
    let (mut total, mut is_clean) = (Number::Int(0), true);
    for &byte in digits {
        match char::from(byte).to_digit(base) {
            Some(digit) => total = total.times(Number::Int(base.into())).plus(Number::Int(digit.into())),
            None => is_clean = false,
        }
    }
    if !is_clean {
        cx.raise(Level::DEPRECATED, b"Invalid characters passed for attempted conversion, these have been ignored")?;
    }
    Ok(total)
}

/// Writes the last 64 digits at most. `next` gives each from the right, and whether more remain.
#[inline(always)]
fn format(mut next: impl FnMut() -> (usize, bool)) -> Str {
    let mut text = [0; 64];
    for start in (0..text.len()).rev() {
        let (digit, has_more) = next();
        text[start] = DIGITS[digit];
        if !has_more {
            return Str::new(&text[start..]);
        }
    }
    Str::new(&text)
}

/// A negative integer is written as its two's complement.
#[inline(always)]
fn format_integer(integer: i64, base: u32) -> Str {
    let (mut rest, base) = (integer as u64, u64::from(base));
    format(|| {
        let digit = rest % base;
        rest /= base;
        (digit as usize, rest != 0)
    })
}

fn format_float(mut rest: f64, base: u32) -> Str {
    format(|| {
        let digit = rest % f64::from(base);
        rest = (rest / f64::from(base)).floor();
        (digit as usize, rest >= 1.0)
    })
}
