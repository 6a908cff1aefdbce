//! Validating booleans, integers and floats.

use howdah_ext_api::linked::*;

use crate::options::{Options, flag, option_error};

fn trim(text: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !b" \t\r\x0b\n".contains(byte);
    let start = text.iter().position(is_content).unwrap_or(text.len());
    &text[start..text.iter().rposition(is_content).map_or(start, |last| last + 1)]
}

pub fn boolean(text: &[u8]) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| trim(text).eq_ignore_ascii_case(word.as_bytes()));
    if is_among(&["1", "true", "on", "yes"]) {
        Some(true)
    } else {
        is_among(&["0", "false", "off", "no", ""]).then_some(false)
    }
}

fn unsigned(digits: &[u8], radix: u32) -> Option<i64> {
    let digits = str::from_utf8(digits).ok().filter(|digits| !digits.starts_with('+'))?;
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}

pub fn integer(text: &[u8], options: &Options) -> Option<i64> {
    let value = match trim(text) {
        b"0" | b"+0" | b"-0" => 0,
        [b'0', b'x' | b'X', digits @ ..] if options.has(flag::ALLOW_HEX) => unsigned(digits, 16)?,
        [b'0', b'o' | b'O', digits @ ..] | [b'0', digits @ ..] if options.has(flag::ALLOW_OCTAL) => {
            unsigned(digits, 8)?
        }
        text @ ([b'1'..=b'9', ..] | [b'+' | b'-', b'1'..=b'9', ..]) => {
            number::parse_index(text.strip_prefix(b"+").unwrap_or(text))?
        }
        _ => return None,
    };
    let bound = |name| options.get(name).map(|bound| bound.to_int_silently());
    (bound("min_range").unwrap_or(i64::MIN)..=bound("max_range").unwrap_or(i64::MAX)).contains(&value).then_some(value)
}

/// Rewrites a number in PHP's own notation, checking its groups of thousands.
fn normalize(text: &[u8], point: u8, separators: &[u8]) -> Option<Vec<u8>> {
    let (sign, text) = text.split_at(matches!(text.first(), Some(b'+' | b'-')).into());
    let (whole, rest) =
        text.split_at(text.iter().position(|byte| [point, b'e', b'E'].contains(byte)).unwrap_or(text.len()));
    let mut plain = sign.to_vec();
    for (index, group) in whole.split(|byte| separators.contains(byte)).enumerate() {
        let fits =
            if index > 0 { group.len() == 3 } else { group.len() == whole.len() || (1..=3).contains(&group.len()) };
        if !fits || !group.iter().all(u8::is_ascii_digit) {
            return None;
        }
        plain.extend(group);
    }
    let fraction = rest.strip_prefix(&[point]);
    plain.extend(fraction.map(|_| b'.'));
    let rest = fraction.unwrap_or(rest);
    plain.extend(rest);
    rest.iter().all(|byte| byte.is_ascii_digit() || b"eE+-".contains(byte)).then_some(plain)
}

pub fn float(cx: &mut Context, text: &[u8], options: &Options) -> Result<Option<f64>> {
    let point = options.character(cx, "decimal")?.unwrap_or(b'.');
    let separators = options.text("thousand").unwrap_or_else(|| "',.".into());
    if separators.is_empty() {
        return Err(option_error(cx, "thousand", "must not be empty"));
    }
    let separators = if options.has(flag::ALLOW_THOUSAND) { separators.as_bytes() } else { b"" };
    let Some(plain) = normalize(trim(text), point, separators) else { return Ok(None) };
    let bound = |name| options.get(name).map(|bound| bound.to_float_silently());
    let range = bound("min_range").unwrap_or(f64::MIN)..=bound("max_range").unwrap_or(f64::MAX);
    let is_underflow = |value: f64| value == 0.0 && plain.iter().any(|byte| (b'1'..=b'9').contains(byte));
    Ok(number::parse_numeric(&plain)
        .map(Number::to_float)
        .filter(|&value| range.contains(&value) && !is_underflow(value)))
}
