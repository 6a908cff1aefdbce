//! The `convert.*` filters: base64, quoted-printable and character sets.

use std::mem;

use base64::Engine as _;
use howdah_ext_api::linked::*;
use howdah_iconv::{Converter, Stop};

use super::builtin::{Created, created};
use super::{Codec, Converted, Fault, Flush};
use crate::failure::refuse;
use crate::wrapper::BASE64;

const INVALID: &str = "invalid byte sequence";

/// One of the transfer encodings. It takes what it can of its input, and sees the rest again with what follows.
trait Encoding {
    /// Gives how many bytes it has dealt with, or the problem.
    fn step(&mut self, input: &[u8], is_last: bool, output: &mut Vec<u8>) -> std::result::Result<usize, &'static str>;
}

/// Makes a filter of an encoding.
struct Carrying<E> {
    encoding: E,
    /// What a warning starts with.
    subject: Vec<u8>,
    pending: Vec<u8>,
}

impl<E: Encoding> Codec for Carrying<E> {
    fn convert(&mut self, input: &[u8], flush: Flush, output: &mut Vec<u8>) -> Converted {
        let mut pending = mem::take(&mut self.pending);
        pending.extend_from_slice(input);
        let used = self.encoding.step(&pending, flush == Flush::Closing, output);
        pending.drain(..used.map_err(|problem| Fault(Level::WARNING, cat!(self.subject, ": ", problem)))?);
        self.pending = pending;
        Ok(())
    }
}

fn carrying(encoding: impl Encoding + 'static, subject: Vec<u8>) -> Created {
    created(Carrying { encoding, subject, pending: Vec::new() })
}

/// How encoded text is cut into lines.
struct Lines {
    /// Zero if lines have no limit.
    length: usize,
    ending: Vec<u8>,
    column: usize,
}

impl Lines {
    /// Appends a piece that must stay whole. If it would not fit with `mark` after it, the line ends in that first.
    fn put(&mut self, piece: &[u8], mark: &[u8], output: &mut Vec<u8>) {
        if self.length > 0 && self.column + piece.len() + mark.len() > self.length {
            output.extend(mark.iter().chain(&self.ending));
            self.column = 0;
        }
        output.extend(piece);
        self.column += piece.len();
    }
}

pub(super) fn create(cx: &mut Context, name: &[u8], parameters: Option<&Value>) -> Created {
    let subject = cat!("Stream filter (", name, ")");
    let Some(options) = parameters.map_or(Some(Array::new()), |parameters| parameters.as_array().cloned()) else {
        return refuse(cx, cat!(subject, ": invalid filter parameter"));
    };
    let length = options.get("line-length").map_or(0, |length| length.to_int_silently().max(0) as usize);
    let length = if length < 4 { 0 } else { length };
    let ending = options.get("line-break-chars").map(|ending| ending.to_str(cx)).transpose()?;
    let ending =
        ending.map_or_else(|| if length > 0 { b"\r\n".to_vec() } else { Vec::new() }, |ending| ending.to_vec());
    let lines = Lines { length, ending, column: 0 };
    let is_on = |option| options.get(option).is_some_and(Value::to_bool);
    match &name.to_ascii_lowercase()["convert.".len()..] {
        b"base64-encode" => carrying(Base64Encoder(lines), subject),
        b"base64-decode" => carrying(Base64Decoder::default(), subject),
        b"quoted-printable-encode" => carrying(
            QuotedEncoder { lines, is_binary: is_on("binary"), encodes_first: is_on("force-encode-first") },
            subject,
        ),
        b"quoted-printable-decode" => carrying(QuotedDecoder(lines.ending), subject),
        _ => Ok(None),
    }
}

struct Base64Encoder(Lines);

impl Encoding for Base64Encoder {
    fn step(&mut self, input: &[u8], is_last: bool, output: &mut Vec<u8>) -> std::result::Result<usize, &'static str> {
        let used = if is_last { input.len() } else { input.len() / 3 * 3 };
        BASE64.encode(&input[..used]).as_bytes().chunks(4).for_each(|group| self.0.put(group, b"", output));
        Ok(used)
    }
}

#[derive(Default)]
struct Base64Decoder {
    bits: u32,
    bit_count: u32,
    is_padded: bool,
}

impl Encoding for Base64Decoder {
    fn step(&mut self, input: &[u8], _: bool, output: &mut Vec<u8>) -> std::result::Result<usize, &'static str> {
        for &letter in input {
            let digit = match letter {
                b'A'..=b'Z' => letter - b'A',
                b'a'..=b'z' => letter - b'a' + 26,
                b'0'..=b'9' => letter - b'0' + 52,
                b'+' => 62,
                b'/' => 63,
                b'=' if matches!(self.bit_count, 0 | 6) => return Err(INVALID),
                _ => {
                    self.is_padded |= letter == b'=';
                    continue;
                }
            };
            if self.is_padded {
                return Err(INVALID);
            }
            (self.bits, self.bit_count) = (self.bits << 6 | u32::from(digit), self.bit_count + 6);
            if self.bit_count >= 8 {
                self.bit_count -= 8;
                output.push((self.bits >> self.bit_count) as u8);
            }
        }
        Ok(input.len())
    }
}

struct QuotedEncoder {
    lines: Lines,
    is_binary: bool,
    encodes_first: bool,
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

impl Encoding for QuotedEncoder {
    fn step(&mut self, input: &[u8], is_last: bool, output: &mut Vec<u8>) -> std::result::Result<usize, &'static str> {
        let ending = if self.is_binary { Vec::new() } else { self.lines.ending.clone() };
        let ends_line = |text: &[u8]| !ending.is_empty() && text.starts_with(&ending);
        let mut rest = input;
        while !rest.is_empty() && (is_last || rest.len() >= ending.len() || !ending.starts_with(rest)) {
            if ends_line(rest) {
                output.extend(&ending);
                (rest, self.lines.column) = (&rest[ending.len()..], 0);
                continue;
            }
            // Blanks go as a run, since those at the end of a line must be encoded.
            let (run, after) = rest.split_at(rest.iter().take_while(|byte| is_blank(byte)).count().max(1));
            for byte in run {
                let is_literal = match byte {
                    b' ' | b'\t' => !self.is_binary && !ends_line(after),
                    _ => byte.is_ascii_graphic() && *byte != b'=' && !(self.encodes_first && self.lines.column == 0),
                };
                let escape =
                    [b'=', b"0123456789ABCDEF"[usize::from(byte >> 4)], b"0123456789ABCDEF"[usize::from(byte & 15)]];
                self.lines.put(if is_literal { std::slice::from_ref(byte) } else { &escape }, b"=", output);
            }
            rest = after;
        }
        Ok(input.len() - rest.len())
    }
}

/// With the line ending, or nothing if any usual one will do.
struct QuotedDecoder(Vec<u8>);

impl Encoding for QuotedDecoder {
    fn step(&mut self, input: &[u8], is_last: bool, output: &mut Vec<u8>) -> std::result::Result<usize, &'static str> {
        let endings = if self.0.is_empty() { &[&b"\r\n"[..], b"\n", b"\r"][..] } else { &[&self.0[..]] };
        let hex = |byte: Option<&u8>| char::from(*byte?).to_digit(16);
        let mut rest = input;
        while let Some(mark) = memchr::memchr(b'=', rest) {
            output.extend(&rest[..mark]);
            let escape = &rest[mark + 1..];
            let after_blanks = &escape[escape.iter().take_while(|byte| is_blank(byte)).count()..];
            let is_cut_short = after_blanks.len() < endings[0].len().max(2);
            rest = match (hex(escape.first()), hex(escape.get(1))) {
                (Some(high), Some(low)) => {
                    output.push((high << 4 | low) as u8);
                    &escape[2..]
                }
                _ if is_cut_short && !is_last => return Ok(input.len() - escape.len() - 1),
                _ => endings.iter().find_map(|ending| after_blanks.strip_prefix(*ending)).ok_or(INVALID)?,
            };
        }
        output.extend(rest);
        Ok(input.len())
    }
}

/// `convert.iconv.FROM/TO`, or with a dot between the two.
pub(super) fn create_recoder(_: &mut Context, name: &[u8], _: Option<&Value>) -> Created {
    let names = &name["convert.iconv.".len()..];
    let Some(split) = memchr::memchr2(b'/', b'.', names) else { return Ok(None) };
    let (from, to) = (&names[..split], &names[split + 1..]);
    let subject = cat!("iconv stream filter (\"", from, "\"=>\"", to, "\")");
    Converter::open(from, to).map_or(Ok(None), |converter| carrying(Recoder(Some(converter)), subject))
}

/// `None` once it has finished.
struct Recoder(Option<Converter>);

impl Encoding for Recoder {
    fn step(&mut self, input: &[u8], is_last: bool, output: &mut Vec<u8>) -> std::result::Result<usize, &'static str> {
        let (mut rest, mut text) = (input, StrBuf::new());
        match self.0.as_mut().map_or(Ok(()), |converter| converter.convert(&mut rest, &mut text)) {
            Err(Stop::Incomplete) if !is_last => {}
            Err(_) => return Err("invalid multibyte sequence"),
            Ok(()) => self.0.take_if(|_| is_last).into_iter().for_each(|mut converter| converter.finish(&mut text)),
        }
        output.extend_from_slice(&text);
        Ok(input.len() - rest.len())
    }
}
