//! Reading mail headers that hold the encoded words of RFC 2047.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use howdah_ext_api::linked::{Array, Context, Result, Str, StrBuf};

use crate::failure::{Failure, Outcome, open, reported};
use crate::settings;
use howdah_iconv::Converter;

howdah_ext_api::declarations!("mime_decode");

/// An encoded word counts only if white space surrounds it.
const STRICT: i64 = 1;
/// What cannot be decoded is left as it is.
const CONTINUE_ON_ERROR: i64 = 2;

const LENIENT_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(base64::engine::DecodePaddingMode::RequireNone),
);

fn decode_b(payload: &[u8]) -> Option<Vec<u8>> {
    let mut digits: Vec<u8> =
        payload.iter().copied().filter(|&byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte)).collect();
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    LENIENT_BASE64.decode(digits).ok()
}

fn decode_q(mut payload: &[u8]) -> Option<Vec<u8>> {
    let (mut bytes, digit) = (Vec::new(), |byte: &u8| char::from(*byte).to_digit(16));
    loop {
        payload = match payload {
            [] | [b'='] => return Some(bytes),
            [b'=', high, low, rest @ ..] if high.is_ascii_hexdigit() => {
                bytes.push((digit(high)? << 4 | digit(low)?) as u8);
                rest
            }
            [b'=', rest @ ..] => {
                let rest = &rest[blank_count(rest)..];
                [&b"\r\n"[..], b"\r", b"\n"].into_iter().find_map(|newline| rest.strip_prefix(newline))?
            }
            [byte, rest @ ..] => {
                bytes.push(if *byte == b'_' { b' ' } else { *byte });
                rest
            }
        };
    }
}

fn blank_count(text: &[u8]) -> usize {
    text.iter().take_while(|byte| b" \t".contains(byte)).count()
}

struct Decoder<'a> {
    /// What has not been read.
    text: &'a [u8],
    mode: i64,
    to: &'a [u8],
    from_ascii: Converter,
}

impl<'a> Decoder<'a> {
    fn new(text: &'a [u8], mode: i64, to: &'a [u8]) -> Outcome<Self> {
        Ok(Self {
            text,
            mode,
            to,
            from_ascii: open(b"ASCII", to).map_err(|_| Failure::Unsupported("???".into(), to.into()))?,
        })
    }

    fn write_plain(&mut self, text: &[u8], out: &mut StrBuf) -> Outcome<()> {
        for mut byte in text.chunks(1) {
            self.from_ascii
                .convert(&mut byte, out)
                .or_else(|stop| if self.mode & CONTINUE_ON_ERROR == 0 { Err(stop) } else { Ok(()) })?;
        }
        Ok(())
    }

    /// The encoded word that the text starts with, and its length. No word is there if it is not set off as it must be.
    fn word(&self) -> (Outcome<Option<Str>>, usize) {
        let mut parts = self.text[2..].splitn(4, |&byte| byte == b'?');
        let label = parts.next().unwrap_or_default();
        if label.iter().any(|byte| b"\r\n\0".contains(byte)) {
            return (Ok(None), 2);
        }
        let (Some(scheme @ [b'B' | b'b' | b'Q' | b'q']), Some(payload), Some([b'=', rest @ ..])) =
            (parts.next(), parts.next(), parts.next())
        else {
            return (Err(Failure::Malformed), 2);
        };
        let len = self.text.len() - rest.len();
        if self.mode & STRICT != 0 && rest.first().is_some_and(|next| !b" \t\r\n".contains(next)) {
            return (Ok(None), len);
        }
        // A language may follow the character set, after an asterisk.
        let charset = label.split(|&byte| byte == b'*').next().unwrap_or_default();
        let decode = || {
            let mut converter =
                Converter::open(charset, self.to).ok_or_else(|| Failure::Unsupported("???".into(), self.to.into()))?;
            let bytes = if scheme.eq_ignore_ascii_case(b"B") { decode_b(payload) } else { decode_q(payload) };
            let mut out = StrBuf::new();
            converter.convert(&mut &bytes.ok_or(Failure::Malformed)?[..], &mut out)?;
            converter.finish(&mut out);
            Ok(Some(out.finish()))
        };
        (decode(), len)
    }

    /// Takes white space, and gives what stands for it and whether it held a fold. Gives nothing at the header's end.
    fn space(&mut self) -> Option<(&'a [u8], bool)> {
        let (mut space, mut is_folded) = (self.text.split_off(..blank_count(self.text))?, false);
        while let Some(next_line) = self.text.strip_prefix(b"\r\n").or(self.text.strip_prefix(b"\n")) {
            self.text = &next_line[blank_count(next_line)..];
            if self.text.len() == next_line.len() {
                return None;
            }
            (space, is_folded) = (b" ", true);
        }
        (is_folded || !self.text.is_empty()).then_some((space, is_folded))
    }

    /// Decodes up to the first line that continues no other.
    fn header(&mut self) -> Outcome<Str> {
        let (mut out, mut follows_word) = (StrBuf::new(), false);
        while let Some((space, is_folded)) = self.space() {
            let is_set_off = self.mode & STRICT == 0 || !space.is_empty() || out.is_empty() || follows_word;
            let (word, len) = if self.text.starts_with(b"=?") && is_set_off { self.word() } else { (Ok(None), 1) };
            let word =
                word.or_else(|failure| if self.mode & CONTINUE_ON_ERROR == 0 { Err(failure) } else { Ok(None) })?;
            if !(follows_word && (self.text.starts_with(b"=") || is_folded)) {
                self.write_plain(space, &mut out)?;
            }
            let taken = self.text.split_off(..len).unwrap_or_default();
            follows_word = word.is_some();
            match word {
                Some(word) => out.extend(&word),
                // A word that cannot even be passed on is dropped, with the space after it.
                None if len > 2 && !taken.is_ascii() => self.text = self.text.strip_prefix(b" ").unwrap_or(self.text),
                None => self.write_plain(taken, &mut out)?,
            }
        }
        Ok(out.finish())
    }

    /// The values of the headers before the first empty line, by name. A name that recurs has a list of them.
    fn headers(&mut self) -> Outcome<Array> {
        let mut headers = Array::new();
        while let Some(header) = Some(self.header()?).filter(|header| !header.is_empty()) {
            let Some(colon) = memchr::memchr(b':', &header) else { continue };
            let value = header.slice(colon + 1 + blank_count(&header[colon + 1..])..);
            let entry = headers.entry(&header.slice(..colon));
            if entry.as_str().is_some() {
                *entry = Array::from_iter([entry.take()]).into();
            }
            match entry.as_array_mut() {
                Some(list) => list.push(value),
                None => *entry = value.into(),
            }
        }
        Ok(headers)
    }
}

impl Functions for Natives {
    fn iconv_mime_decode(cx: &mut Context, text: &Str, mode: i64, encoding: Option<&Str>) -> Result<Option<Str>> {
        let Some(to) = settings::argument(cx, encoding)? else { return Ok(None) };
        reported(cx, Decoder::new(text, mode, &to).and_then(|mut decoder| decoder.header()))
    }

    fn iconv_mime_decode_headers(
        cx: &mut Context,
        text: &Str,
        mode: i64,
        encoding: Option<&Str>,
    ) -> Result<Option<Array>> {
        let Some(to) = settings::argument(cx, encoding)? else { return Ok(None) };
        reported(cx, Decoder::new(text, mode, &to).and_then(|mut decoder| decoder.headers()))
    }
}
