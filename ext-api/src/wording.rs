//! How PHP reads a switch and words a system error, for the host and both back ends.

use std::io;

use howdah_value::{Value, number};

/// A setting's value as a switch: `on`, `yes`, `true` or a number other than zero.
pub fn is_on(value: &[u8]) -> bool {
    [&b"on"[..], b"yes", b"true"].iter().any(|word| value.eq_ignore_ascii_case(word))
        || number::parse_prefix(value).is_some_and(|(number, _)| Value::from(number).to_int_silently() != 0)
}

/// The C library's description of an error, without the number that Rust adds.
pub fn reason(error: &io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.find(" (os error").unwrap_or(text.len()));
    text
}
