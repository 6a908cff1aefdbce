//! Making text match itself.

use howdah_ext_api::linked::{Context, Result, Str, StrBuf};

howdah_ext_api::declarations!("quote");

impl Functions for Natives {
    fn preg_quote(_: &mut Context, text: &Str, delimiter: Option<&Str>) -> Result<Str> {
        let delimiter = delimiter.and_then(|delimiter| delimiter.first()).copied().unwrap_or(0);
        let is_special = |byte: u8| {
            byte == delimiter
                || matches!(byte, 0 | b'!' | b'#' | b'$' | b'('..=b'+' | b'-' | b'.' | b':' | b'<'..=b'?' | b'['..=b'^' | b'{'..=b'}')
        };
        if !text.iter().copied().any(is_special) {
            return Ok(text.clone());
        }
        let mut out = StrBuf::with_capacity(2 * text.len());
        for &byte in text.iter() {
            match byte {
                0 => out.extend(b"\\000"),
                _ if is_special(byte) => out.extend(&[b'\\', byte]),
                _ => out.push(byte),
            }
        }
        Ok(out.finish())
    }
}
