//! Tests of what kind of characters a string is made of.

use howdah_ext_api::linked::{Context, Level, Result, Value, cat};

use crate::byte_set::is_space;

howdah_ext_api::declarations!("ctype");

macro_rules! tests {
    ($($name:ident: $test:expr;)*) => {
        impl Functions for Natives {$(
            #[inline]
            fn $name(cx: &mut Context, text: &Value) -> Result<bool> {
                match text.as_str() {
                    Some(text) => Ok(!text.is_empty() && text.iter().all($test)),
                    None => test_other_type(cx, text, $test),
                }
            }
        )*}
    };
}

tests! {
    ctype_alnum: u8::is_ascii_alphanumeric;
    ctype_alpha: u8::is_ascii_alphabetic;
    ctype_cntrl: u8::is_ascii_control;
    ctype_digit: u8::is_ascii_digit;
    ctype_lower: u8::is_ascii_lowercase;
    ctype_graph: u8::is_ascii_graphic;
    ctype_print: |byte| matches!(byte, b' '..=b'~');
    ctype_punct: u8::is_ascii_punctuation;
    ctype_space: |&byte| is_space(byte);
    ctype_upper: u8::is_ascii_uppercase;
    ctype_xdigit: u8::is_ascii_hexdigit;
}

/// A small integer is taken as a character's code, and a large one as its decimal digits.
#[cold]
fn test_other_type(cx: &mut Context, value: &Value, test: fn(&u8) -> bool) -> Result<bool> {
    let message = cat!("Argument of type ", value.type_or_class_name(), " will be interpreted as string in the future");
    cx.report(Level::DEPRECATED, message)?;
    Ok(match value.as_int() {
        Some(code @ -128..=255) => test(&(code as u8)),
        Some(256..) => test(&b'0'),
        Some(_) => test(&b'-') && test(&b'0'),
        None => false,
    })
}
