//! Writing a mail header as the encoded words of RFC 2047.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf, cat};

use crate::failure::{Failure, Outcome, fits, open, reported};
use crate::settings::{self, INTERNAL};
use howdah_iconv::Converter;

howdah_ext_api::declarations!("mime_encode");

/// What PHP holds back in each Base64 word, for the bytes that end a stateful encoding.
const RESERVED: usize = 4;

struct Preferences {
    is_base64: bool,
    from: Str,
    to: Str,
    line_length: usize,
    newline: Str,
}

fn quoted(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().fold(Vec::new(), |mut text, &byte| {
        if byte.is_ascii_graphic() && !b"=?_".contains(&byte) {
            text.push(byte)
        } else {
            _ = write!(text, "={byte:02X}")
        }
        text
    })
}

impl Preferences {
    /// The payload for the longest start of a text that fits in some columns, and the rest of the text.
    fn word<'a>(&self, converter: &mut Converter, text: &'a [u8], columns: usize) -> Outcome<(Vec<u8>, &'a [u8])> {
        let capacity = if self.is_base64 { columns / 4 * 3 } else { columns };
        let mut room = capacity.saturating_sub(if self.is_base64 { RESERVED } else { 0 });
        loop {
            let (mut rest, mut bytes) = (text, StrBuf::new());
            converter.convert_within(&mut rest, room, &mut bytes)?;
            converter.finish(&mut bytes);
            if rest.len() == text.len() && !text.is_empty() {
                return Err(Failure::TooLong);
            }
            let payload = if self.is_base64 { STANDARD.encode(&*bytes).into() } else { quoted(&bytes) };
            let excess = if self.is_base64 { bytes.len() } else { payload.len() }.saturating_sub(capacity);
            if excess == 0 {
                return Ok((payload, rest));
            }
            room = room.saturating_sub(if self.is_base64 { RESERVED } else { excess.div_ceil(3) });
        }
    }

    fn header(&self, name: &[u8], mut text: &[u8]) -> Outcome<Str> {
        let opening = cat!("=?", self.to, if self.is_base64 { "?B?" } else { "?Q?" });
        if (name.len() + 2).max(self.to.len() + 12) >= self.line_length {
            return Err(Failure::TooLong);
        }
        let (mut converter, mut out) = (open(&self.from, &self.to)?, StrBuf::new());
        out.extend(&name[..name.iter().take_while(|byte| byte.is_ascii()).count()]);
        out.extend(b": ");
        let mut columns = self.line_length - name.len() - 2;
        // The first line is used only if it has room for the frame of a word and a few characters.
        if columns < opening.len() + 2 + if self.is_base64 { 4 } else { 3 } + self.newline.len() + 1 {
            columns = 0;
        }
        loop {
            if columns == 0 {
                out.extend(&cat!(self.newline, " "));
                columns = self.line_length - 1;
            }
            let (payload, rest) = self.word(&mut converter, text, columns - opening.len() - 2)?;
            out.extend(&cat!(opening, payload, "?="));
            if rest.is_empty() {
                return Ok(out.finish());
            }
            (text, columns) = (rest, 0);
        }
    }
}

impl Functions for Natives {
    fn iconv_mime_encode(cx: &mut Context, name: &Str, text: &Str, options: &Array) -> Result<Option<Str>> {
        let option = |name: &str| options.get(name).map(|value| value.clone_unref());
        let text_option = |name: &str| option(name)?.into_str().filter(|text| !text.is_empty());
        let [from, to] = ["input-charset", "output-charset"]
            .map(|name| text_option(name).unwrap_or_else(|| settings::configured(cx, INTERNAL)));
        if !fits(cx, &from)? || !fits(cx, &to)? {
            return Ok(None);
        }
        let preferences = Preferences {
            is_base64: text_option("scheme").is_none_or(|scheme| !scheme[0].eq_ignore_ascii_case(&b'Q')),
            from,
            to,
            line_length: option("line-length").map_or(76, |length| length.to_int_silently() as u32 as usize),
            newline: option("line-break-chars").map_or(Ok("\r\n".into()), |newline| newline.to_str(cx))?,
        };
        reported(cx, preferences.header(name, text))
    }
}
