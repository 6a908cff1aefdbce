//! Numbers as text: PHP's numeric strings, and its ways of printing a float.

use std::fmt::Write;

use crate::{StrBuf, Value};

/// An integer or a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    #[inline(always)]
    pub fn to_float(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// The sum, which overflows into a float.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.combine(other, i64::checked_add, |left, right| left + right)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.combine(other, i64::checked_sub, |left, right| left - right)
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        self.combine(other, i64::checked_mul, |left, right| left * right)
    }

    /// `self ** exponent`.
    pub fn power(self, exponent: Self) -> Self {
        let (Self::Int(base), Self::Int(mut exponent @ 0..)) = (self, exponent) else {
            return Self::Float(self.to_float().powf(exponent.to_float()));
        };
        // Squares and multiplies in integers for as long as they hold, since that decides how the result is rounded.
        let (mut result, mut square) = (1i64, base);
        while exponent > 0 {
            if exponent % 2 == 1 {
                exponent -= 1;
                match result.checked_mul(square) {
                    Some(product) => result = product,
                    None => return Self::Float(result as f64 * square as f64 * (square as f64).powf(exponent as f64)),
                }
            } else {
                exponent /= 2;
                match square.checked_mul(square) {
                    Some(product) => square = product,
                    None => return Self::Float(result as f64 * (square as f64 * square as f64).powf(exponent as f64)),
                }
            }
        }
        Self::Int(result)
    }

    #[inline(always)]
    fn combine(self, other: Self, exact: fn(i64, i64) -> Option<i64>, rounded: fn(f64, f64) -> f64) -> Self {
        if let (Self::Int(left), Self::Int(right)) = (self, other)
            && let Some(result) = exact(left, right)
        {
            return Self::Int(result);
        }
        Self::Float(rounded(self.to_float(), other.to_float()))
    }
}

impl From<Number> for Value {
    #[inline(always)]
    fn from(number: Number) -> Self {
        match number {
            Number::Int(value) => Self::int(value),
            Number::Float(value) => Self::float(value),
        }
    }
}

/// The integer that a string stands for as an array key: one written exactly as PHP would print it.
#[inline(always)]
pub fn parse_index(bytes: &[u8]) -> Option<i64> {
    #[inline(never)]
    fn parse(bytes: &[u8]) -> Option<i64> {
        let (sign, digits) = bytes.strip_prefix(b"-").map_or((1, bytes), |digits| (-1, digits));
        if digits.first().is_none_or(|&first| first == b'0') {
            return (bytes == b"0").then_some(0);
        }
        digits.iter().try_fold(0i64, |index, byte| {
            index.checked_mul(10)?.checked_add(sign * i64::from(char::from(*byte).to_digit(10)?))
        })
    }
    if bytes.first().is_some_and(|first| (b'-'..=b'9').contains(first)) { parse(bytes) } else { None }
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The number that a string starts with, and whether nothing but white space follows it.
#[inline]
pub fn parse_prefix(bytes: &[u8]) -> Option<(Number, bool)> {
    parse_digits(bytes).map_or_else(|| parse_any_prefix(bytes), |integer| Some((Number::Int(integer), true)))
}

/// The usual numeric string: only digits, and too few to overflow.
#[inline(always)]
fn parse_digits(bytes: &[u8]) -> Option<i64> {
    let digits = Some(bytes).filter(|digits| (1..=i64::MAX.ilog10() as usize).contains(&digits.len()))?;
    digits.iter().try_fold(0, |total, byte| byte.is_ascii_digit().then(|| 10 * total + i64::from(byte - b'0')))
}

fn parse_any_prefix(bytes: &[u8]) -> Option<(Number, bool)> {
    let bytes = &bytes[bytes.iter().take_while(|byte| is_blank(byte)).count()..];
    let after_digits = |start: usize| start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let after_sign = |start: usize| start + usize::from(matches!(bytes.get(start), Some(b'+' | b'-')));

    let start = after_sign(0);
    let integer_end = after_digits(start);
    let mut end = if bytes.get(integer_end) == Some(&b'.') { after_digits(integer_end + 1) } else { integer_end };
    if integer_end == start && end <= start + 1 {
        return None;
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) && after_digits(after_sign(end + 1)) > after_sign(end + 1) {
        end = after_digits(after_sign(end + 1));
    }
    // SAFETY: everything up to `end` was matched as ASCII.
    let text = unsafe { std::str::from_utf8_unchecked(&bytes[..end]) };
    let integer = if end == integer_end { text.parse().ok() } else { None };
    let number = integer.map(Number::Int).or_else(|| text.parse().ok().map(Number::Float))?;
    Some((number, bytes[end..].iter().all(is_blank)))
}

/// The number that a whole string stands for, if it is numeric.
#[inline]
pub fn parse_numeric(bytes: &[u8]) -> Option<Number> {
    if *bytes.first()? > b'9' {
        return None;
    }
    parse_prefix(bytes).and_then(|(number, is_whole)| is_whole.then_some(number))
}

/// Whether a float is within the integers' range.
#[inline(always)]
pub fn fits_int(value: f64) -> bool {
    value >= i64::MIN as f64 && value < -(i64::MIN as f64)
}

/// `(int)` of a float: it wraps round where it is out of range, and is zero where it is not finite.
#[inline]
pub fn float_to_int(value: f64) -> i64 {
    if fits_int(value) { value as i64 } else { (value % 2f64.powi(64)) as i128 as i64 }
}

/// A finite float's magnitude as decimal digits: `0.DIGITS` times ten to the power `point`.
pub struct Digits {
    /// ASCII, with no zeros at the end, or just `0`.
    pub digits: smallvec::SmallVec<[u8; 32]>,
    pub point: i32,
}

impl Digits {
    /// The fewest digits that read back as the same float.
    pub fn shortest(value: f64) -> Self {
        Self::parse(ryu::Buffer::new().format_finite(value.abs()).as_bytes())
    }

    /// The value correctly rounded to `count` significant digits, at least one.
    pub fn rounded(value: f64, count: usize) -> Self {
        let shortest = Self::shortest(value);
        if shortest.digits.len() <= count && count <= 15 && value.is_normal() {
            return shortest;
        }
        let mut text = StrBuf::new();
        write!(text, "{:.*e}", count.max(1) - 1, value.abs()).expect("writing to memory");
        Self::parse(&text)
    }

    fn parse(text: &[u8]) -> Self {
        let (mantissa, exponent) = text.split_at(memchr::memchr(b'e', text).unwrap_or(text.len()));
        let exponent = exponent.get(1..).and_then(parse_index).unwrap_or(0) as i32;
        let whole = mantissa.iter().take_while(|&&byte| byte != b'.').count();
        let all = || mantissa.iter().copied().filter(|&byte| byte != b'.');
        let leading_zeros = all().take_while(|&byte| byte == b'0').count();
        let mut digits: smallvec::SmallVec<_> = all().skip(leading_zeros).collect();
        while digits.last() == Some(&b'0') {
            digits.pop();
        }
        if digits.is_empty() {
            return Self { digits: smallvec::smallvec![b'0'], point: 1 };
        }
        Self { digits, point: whole as i32 - leading_zeros as i32 + exponent }
    }
}

/// Prints a float as `echo` does, with that many significant digits, or with -1 the fewest that identify it.
pub fn write_float(out: &mut StrBuf, value: f64, precision: i32) {
    write_float_literally(out, value, if precision == 0 { 1 } else { precision });
}

/// As [`write_float`], where a precision of zero leaves room for no digit before the point, as in `serialize`.
pub fn write_float_literally(out: &mut StrBuf, value: f64, precision: i32) {
    if value.is_nan() {
        return out.extend(b"NAN");
    }
    if value.is_sign_negative() {
        out.push(b'-');
    }
    if value.is_infinite() {
        return out.extend(b"INF");
    }
    // Without an exponent the shortest form is laid out as PHP's is, and is also the rounded one if it is short enough.
    if (1e-4..1e15).contains(&value.abs()) && precision <= 15 {
        let mut buffer = ryu::Buffer::new();
        let text = buffer.format_finite(value.abs()).as_bytes();
        if text.len() as i32 - 1 <= precision || precision < 0 {
            return out.extend(text.strip_suffix(b".0").unwrap_or(text));
        }
    }
    let (Digits { digits, point }, limit) = match usize::try_from(precision) {
        Ok(count) => (Digits::rounded(value, count.clamp(1, 500)), if value == 0.0 { 1 } else { precision }),
        Err(_) => (Digits::shortest(value), 17),
    };
    if point < -3 || point > limit {
        out.extend(&[digits[0], b'.']);
        out.extend(if digits.len() > 1 { &digits[1..] } else { b"0" });
        out.extend(if point > 0 { b"E+" } else { b"E-" });
        out.push_int((point - 1).abs().into());
    } else if point <= 0 {
        out.extend(b"0.");
        out.fill(b'0', -point as usize);
        out.extend(&digits);
    } else if let Some((whole, fraction @ [_, ..])) = digits.split_at_checked(point as usize) {
        out.extend(whole);
        out.push(b'.');
        out.extend(fraction);
    } else {
        out.extend(&digits);
        out.fill(b'0', point as usize - digits.len());
    }
}

/// A float as `var_dump` and messages show it.
pub fn float_text(value: f64) -> crate::Str {
    let mut text = StrBuf::new();
    write_float(&mut text, value, -1);
    text.finish()
}
