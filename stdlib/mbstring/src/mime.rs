//! The encoded words of RFC 2047, in which mail headers carry text that is not ASCII.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use howdah_ext_api::linked::{Context, Result, Str, StrBuf, cat};

use crate::codec::Substitute;
use crate::codec::transfer::{Transfer, hex_byte};
use crate::encoding::{ASCII, Encoding, Form};
use crate::language::Language;
use crate::settings;

howdah_ext_api::declarations!("mime");

const MAX_LINE: usize = 74;
/// The longest word that is left as plain ASCII.
const MAX_WORD: usize = 90;
const SPACE: u32 = b' ' as u32;

/// How a header is to be encoded.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub(crate) charset: &'static Encoding,
    pub(crate) is_base64: bool,
    pub(crate) newline: &'a [u8],
}

struct Header<'a> {
    style: Style<'a>,
    out: StrBuf,
    /// Where the current line starts. The first may start before the output does.
    line_start: isize,
}

fn is_plain(point: u32) -> bool {
    u8::try_from(point).is_ok_and(|byte| byte.is_ascii_graphic() && !b"=?_".contains(&byte))
}

impl Header<'_> {
    fn column(&self) -> usize {
        (self.out.len() as isize - self.line_start) as usize
    }

    fn fold(&mut self) {
        self.out.extend(&cat!(self.style.newline, " "));
        self.line_start = self.out.len() as isize;
    }

    /// Writes what goes before a word: a new line unless there is so much room on this one, or else a space.
    fn separate(&mut self, room: usize) {
        if self.column() + room > MAX_LINE { self.fold() } else { self.out.fill(b' ', (!self.out.is_empty()).into()) }
    }

    /// Writes words for as long as they are plain ASCII, and gives the rest.
    fn write_plain<'p>(&mut self, mut points: &'p [u32]) -> &'p [u32] {
        while !points.is_empty() {
            let spaces = points.iter().take_while(|&&point| point == SPACE).count();
            let (word, after) =
                points.split_at(spaces + points[spaces..].iter().take_while(|&&point| is_plain(point)).count());
            match after {
                [] if word.len() <= MAX_WORD && self.out.is_empty() => {}
                [] if word.len() <= MAX_WORD => self.separate(word.len()),
                [SPACE, ..] if word.len() < MAX_LINE => self.separate(word.len()),
                _ => break,
            }
            word.iter().for_each(|&point| self.out.push(point as u8));
            points = after.get(1..).unwrap_or_default();
        }
        points
    }

    fn payload(&self, points: &[u32]) -> String {
        let bytes = self.style.charset.encode_points(points, Substitute::QUESTION_MARK);
        if self.style.is_base64 {
            return STANDARD.encode(&bytes);
        }
        bytes.iter().fold(String::new(), |mut text, &byte| {
            if byte.is_ascii_alphabetic() || b"!*+-/".contains(&byte) {
                text.push(byte.into())
            } else {
                _ = write!(text, "={byte:02X}")
            }
            text
        })
    }

    fn write_encoded(&mut self, mut points: &[u32]) {
        let Style { charset, is_base64, .. } = self.style;
        self.separate(charset.mime_name.len() + 19);
        loop {
            self.out.extend(&cat!("=?", charset.mime_name, if is_base64 { "?B?" } else { "?Q?" }));
            let room = (MAX_LINE - 1).saturating_sub(self.column());
            let counts: Vec<usize> = (1..=points.len().min(MAX_LINE)).collect();
            let fitting = counts.partition_point(|&count| self.payload(&points[..count]).len() <= room);
            let (word, rest) = points.split_at(fitting.max(1));
            self.out.extend(&cat!(self.payload(word), "?="));
            if rest.is_empty() {
                return;
            }
            self.fold();
            points = rest;
        }
    }
}

pub(crate) fn encode_header(cx: &mut Context, text: &Str, style: Style<'_>, indent: i64) -> Str {
    let points = settings::internal_encoding(cx).points(text);
    if points.iter().skip_while(|&&point| point == SPACE).all(|&point| is_plain(point)) {
        return text.clone();
    }
    let indent = if (0..MAX_LINE as i64).contains(&indent) { indent as isize } else { 0 };
    let mut header = Header { style, out: StrBuf::new(), line_start: -indent };
    let rest = header.write_plain(&points);
    if !rest.is_empty() {
        header.write_encoded(rest);
    }
    header.out.finish()
}

fn decode_q(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        let (byte, rest) = match text {
            [] => return bytes,
            [b'_', rest @ ..] => (Some(b' '), rest),
            [b'=', b'\r', b'\n', rest @ ..] => (None, rest),
            [b'=', b'\r' | b'\n', _, ..] => (None, &text[2..]),
            [b'=', high, low, rest @ ..] => (hex_byte(*high, *low).or(Some(b'=')), rest),
            [byte, rest @ ..] => (Some(*byte), rest),
        };
        bytes.extend(byte);
        text = rest;
    }
}

/// The characters of the encoded word that a text starts with, and what follows it. Its end may be missing.
fn read_word(text: &[u8]) -> Option<(Vec<u32>, &[u8])> {
    let text = text.strip_prefix(b"=?")?;
    let (charset, [_, scheme, b'?', text @ ..]) = text.split_at(memchr::memchr(b'?', text)?) else { return None };
    let charset = Encoding::find(charset).filter(|_| b"BbQq".contains(scheme))?;
    let (payload, rest) = match memchr::memmem::find(text, b"?=") {
        Some(end) => (&text[..end], &text[end + 2..]),
        None => (text.strip_suffix(b"?").unwrap_or(text), &[][..]),
    };
    let bytes = if scheme.eq_ignore_ascii_case(&b'Q') {
        decode_q(payload)
    } else {
        let mut values = Vec::new();
        Transfer::Base64.decode(payload, &mut values);
        values.into_iter().map(|value| u8::try_from(value).unwrap_or(b'?')).collect()
    };
    Some((charset.points(&bytes), rest))
}

fn after_blanks(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \t\r\n".contains(byte)).count()..]
}

fn decode_header(mut text: &[u8]) -> Vec<u32> {
    // White space after an encoded word counts only if plain text comes next.
    let (mut points, mut owes_space) = (Vec::new(), false);
    while let Some(first) = text.first() {
        if let Some((word, rest)) = read_word(text) {
            points.extend(word);
            text = after_blanks(rest);
            owes_space = text.len() < rest.len();
            continue;
        }
        points.extend(std::mem::take(&mut owes_space).then_some(SPACE));
        if b"\r\n".contains(first) {
            text = after_blanks(text);
            points.extend((!text.is_empty()).then_some(SPACE));
        } else {
            let (plain, rest) =
                text.split_at(memchr::memchr3(b'=', b'\r', b'\n', &text[1..]).map_or(text.len(), |at| at + 1));
            points.extend(ASCII.points(plain));
            text = rest;
        }
    }
    points
}

impl Functions for Natives {
    fn mb_encode_mimeheader(
        cx: &mut Context,
        text: &Str,
        charset_name: Option<&Str>,
        scheme: Option<&Str>,
        newline: &Str,
        indent: i64,
    ) -> Result<Str> {
        let language = Language::current(cx);
        let charset = charset_name.map_or(Ok(language.mail_charset()), |name| Encoding::argument(cx, 2, Some(name)))?;
        let is_unusable =
            charset.mime_name.is_empty() || matches!(charset.form, Form::Transfer(Transfer::QuotedPrintable));
        if let Some(name) = charset_name.filter(|_| is_unusable) {
            return Err(cx.argument_error(2, cat!("\"", name, "\" cannot be used for MIME header encoding")));
        }
        let is_base64 = match scheme.and_then(|scheme| scheme.first()) {
            Some(b'B' | b'b') => true,
            Some(b'Q' | b'q') => false,
            _ => charset_name.is_some() || language.has_base64_headers(),
        };
        let newline = newline[..newline.len().min(8)].split(|&byte| byte == 0).next().unwrap_or_default();
        Ok(encode_header(cx, text, Style { charset, is_base64, newline }, indent))
    }

    fn mb_decode_mimeheader(cx: &mut Context, text: &Str) -> Result<Str> {
        Ok(settings::internal_encoding(cx).encode_points(&decode_header(text), Substitute::QUESTION_MARK))
    }
}
