//! The values of number and string literals.

use std::borrow::Cow;

use crate::lexer::{count_lines, is_blank, line_break_length};

pub(crate) enum Number {
    Int(i64),
    Float(f64),
}

/// The base that a leading `0x`, `0b` or `0o` selects.
pub(crate) fn radix_prefix(text: &[u8]) -> Option<u32> {
    match text {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'b' | b'B', ..] => Some(2),
        [b'0', b'o' | b'O', ..] => Some(8),
        _ => None,
    }
}

/// The value of a number token. `None` is an octal number with an 8 or a 9.
pub(crate) fn number(text: &[u8]) -> Option<Number> {
    let (radix, digits) = match radix_prefix(text) {
        Some(radix) => (radix, &text[2..]),
        None if text.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E')) => return decimal_float(text),
        None if text.starts_with(b"0") => (8, text),
        None => (10, text),
    };
    let (mut exact, mut approximate) = (Some(0_i64), 0.0);
    for &byte in digits.iter().filter(|&&byte| byte != b'_') {
        let digit = char::from(byte).to_digit(radix)?;
        exact = exact.and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()));
        // PHP adds a binary or octal digit's character and then takes `0` away, which rounds twice.
        let zero = if radix < 10 { f64::from(b'0') } else { 0.0 };
        approximate = approximate * f64::from(radix) + (f64::from(digit) + zero) - zero;
    }
    match exact {
        Some(value) => Some(Number::Int(value)),
        None if radix == 10 => decimal_float(text),
        None => Some(Number::Float(approximate)),
    }
}

fn decimal_float(text: &[u8]) -> Option<Number> {
    let text = str::from_utf8(text).ok()?;
    let digits = if text.contains('_') { Cow::Owned(text.replace('_', "")) } else { Cow::Borrowed(text) };
    digits.parse().ok().map(Number::Float)
}

/// Something wrong inside a string, so many lines after the start of its text.
pub(crate) struct Flaw {
    pub message: String,
    pub lines_in: u32,
}

impl Flaw {
    fn at(text: &[u8], offset: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), lines_in: count_lines(&text[..offset]) }
    }
}

/// The value of the text between single quotes.
pub(crate) fn unescape_single(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return Cow::Borrowed(text);
    }
    let mut value = Vec::with_capacity(text.len());
    let mut rest = text;
    while let [b'\\', byte @ (b'\\' | b'\''), tail @ ..] | [byte, tail @ ..] = rest {
        value.push(*byte);
        rest = tail;
    }
    Cow::Owned(value)
}

/// The value of text in double quotes, backticks or (without a `quote`) a heredoc.
pub(crate) fn unescape<'t>(text: &'t [u8], quote: Option<u8>, warnings: &mut Vec<Flaw>) -> Result<Cow<'t, [u8]>, Flaw> {
    if !text.contains(&b'\\') {
        return Ok(Cow::Borrowed(text));
    }
    let mut value = Vec::with_capacity(text.len());
    let mut at = 0;
    while let Some(offset) = memchr::memchr(b'\\', &text[at..]) {
        value.extend_from_slice(&text[at..at + offset]);
        at += offset + 1;
        let (byte, length) = match text[at..] {
            [b'n', ..] => (b'\n', 1),
            [b'r', ..] => (b'\r', 1),
            [b't', ..] => (b'\t', 1),
            [b'v', ..] => (0x0b, 1),
            [b'e', ..] => (0x1b, 1),
            [b'f', ..] => (0x0c, 1),
            [byte, ..] if matches!(byte, b'\\' | b'$') || Some(byte) == quote => (byte, 1),
            [b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => {
                let (code, length) = leading_digits(&text[at + 1..], 16, 2);
                (code as u8, 1 + length)
            }
            [b'0'..=b'7', ..] => {
                let (code, length) = leading_digits(&text[at..], 8, 3);
                if code > 0xff {
                    let message = format!("Octal escape sequence overflow \\{code:o} is greater than \\377");
                    warnings.push(Flaw::at(text, at, message));
                }
                (code as u8, length)
            }
            [b'u', b'{', ..] => {
                at += 2 + push_code_point(&text[at + 2..], &mut value).map_err(|why| Flaw::at(text, at, why))?;
                continue;
            }
            _ => (b'\\', 0),
        };
        value.push(byte);
        at += length;
    }
    value.extend_from_slice(&text[at..]);
    Ok(Cow::Owned(value))
}

/// The value and the count of up to `limit` digits.
fn leading_digits(text: &[u8], radix: u32, limit: usize) -> (u32, usize) {
    let digits = text.iter().take(limit).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(value, count), digit| (value.saturating_mul(radix).saturating_add(digit), count + 1))
}

/// Appends the code point after `\u{` as UTF-8, even a surrogate, and returns the length through the `}`.
fn push_code_point(text: &[u8], value: &mut Vec<u8>) -> Result<usize, &'static str> {
    let (code, length) = leading_digits(text, 16, usize::MAX);
    if length == 0 || text.get(length) != Some(&b'}') {
        return Err("Invalid UTF-8 codepoint escape sequence");
    }
    match char::from_u32(code) {
        Some(character) => value.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        None if code <= 0xffff => value.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
        None => return Err("Invalid UTF-8 codepoint escape sequence: Codepoint too large"),
    }
    Ok(length + 1)
}

pub(crate) const MIXED_INDENTATION: &str = "Invalid indentation - tabs and spaces cannot be mixed";

pub(crate) fn shallow_indentation(indentation: &[u8]) -> String {
    format!("Invalid body indentation level (expecting an indentation level of at least {})", indentation.len())
}

/// Removes a heredoc's `indentation` from one stretch of its text, which may start or end mid-line, at a variable.
pub(crate) fn dedent<'t>(
    text: &'t [u8],
    indentation: &[u8],
    starts_line: bool,
    ends_line: bool,
) -> Result<Cow<'t, [u8]>, Flaw> {
    if indentation.is_empty() {
        return Ok(Cow::Borrowed(text));
    }
    let mut value = Vec::with_capacity(text.len());
    let mut at = 0;
    loop {
        let line_end = memchr::memchr2(b'\n', b'\r', &text[at..]).map(|offset| at + offset);
        let line = &text[at..line_end.unwrap_or(text.len())];
        let mut removed = 0;
        if at > 0 || starts_line {
            removed = line.iter().zip(indentation).take_while(|(byte, expected)| byte == expected).count();
            match line.get(removed) {
                _ if removed == indentation.len() => {}
                None if line_end.is_some() || ends_line => {}
                Some(&byte) if is_blank(byte) => return Err(Flaw::at(text, at, MIXED_INDENTATION)),
                _ => return Err(Flaw::at(text, at, shallow_indentation(indentation))),
            }
        }
        let next = line_end.map_or(text.len(), |end| end + line_break_length(&text[end..]));
        value.extend_from_slice(&text[at + removed..next]);
        if line_end.is_none() {
            return Ok(Cow::Owned(value));
        }
        at = next;
    }
}
