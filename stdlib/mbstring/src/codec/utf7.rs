//! UTF-7, as RFC 2152 has it for mail and RFC 3501 for IMAP's mailbox names.

use howdah_ext_api::linked::StrBuf;

use super::transfer::{BASE64_DIGITS, base64_value};
use super::unicode::{decode_utf16, utf16_units};
use super::{BAD, Encoder};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Mail,
    Imap,
}

/// Whether a character ends a run of Base64 with no need for a hyphen.
fn ends_run(byte: u8) -> bool {
    b" \t\r\n'(),.:?".contains(&byte)
}

impl Dialect {
    fn shift(self) -> u8 {
        if self == Self::Mail { b'+' } else { b'&' }
    }

    /// IMAP's Base64 has a comma in place of the slash. Swapping them goes both ways.
    fn swap_digit(self, digit: u8) -> u8 {
        match (self, digit) {
            (Self::Imap, b'/') => b',',
            (Self::Imap, b',') => b'/',
            _ => digit,
        }
    }

    /// Whether a character is written as itself.
    fn is_direct(self, byte: u8) -> bool {
        match self {
            Self::Mail => byte.is_ascii_alphanumeric() || matches!(byte, 0 | b'/' | b'-') || ends_run(byte),
            Self::Imap => matches!(byte, b' '..=b'~'),
        }
    }

    /// Decodes a run of Base64 digits, and says whether it stops where a character does.
    fn decode_run(self, digits: impl Iterator<Item = u32>, out: &mut Vec<u32>) -> bool {
        let (mut units, mut bits, mut count) = (Vec::new(), 0_u32, 0);
        for digit in digits {
            (bits, count) = (bits << 6 | digit, count + 6);
            if count >= 16 {
                count -= 16;
                units.push((bits >> count) as u16);
                bits &= (1 << count) - 1;
            }
        }
        let (lacks_pair, start) = (units.pop_if(|unit| (0xd800..0xdc00).contains(unit)).is_some(), out.len());
        decode_utf16(units.into_iter(), out);
        if self == Self::Imap {
            out[start..]
                .iter_mut()
                .filter(|point| matches!(point, 0x20..=0x25 | 0x27..=0x7e))
                .for_each(|point| *point = BAD);
        }
        !lacks_pair && count < 6 && bits == 0
    }

    /// Says whether the text is well formed.
    pub(super) fn decode(self, mut bytes: &[u8], out: &mut Vec<u32>) -> bool {
        let mut is_tidy = true;
        while let Some(&byte) = bytes.split_off_first() {
            if byte != self.shift() {
                is_tidy &= self.is_direct(byte) || (byte.is_ascii_punctuation() && !b"\\~".contains(&byte));
                out.push(if self.is_direct(byte) || self == Self::Mail && byte.is_ascii() { byte.into() } else { BAD });
            } else if let [b'-', rest @ ..] = bytes {
                out.push(byte.into());
                bytes = rest;
            } else {
                let digits = bytes.iter().map_while(|&digit| base64_value(self.swap_digit(digit)));
                let is_whole = self.decode_run(digits.clone(), out);
                let len = digits.count();
                is_tidy &= len > 0 || bytes.is_empty();
                bytes = &bytes[len..];
                let is_ended = match self {
                    Self::Imap => bytes.split_off_first() == Some(&b'-'),
                    Self::Mail => {
                        bytes = bytes.strip_prefix(b"-").unwrap_or(bytes);
                        true
                    }
                };
                out.extend((!is_whole || !is_ended).then_some(BAD));
            }
        }
        is_tidy && !out.contains(&BAD)
    }

    pub(super) fn encoder(self) -> Utf7Encoder {
        Utf7Encoder { dialect: self, run: None }
    }
}

pub(super) struct Utf7Encoder {
    dialect: Dialect,
    /// Within a run of Base64: the bits that have not been written, and their count.
    run: Option<(u32, u32)>,
}

impl Utf7Encoder {
    fn write_digit(&self, bits: u32, out: &mut StrBuf) {
        out.push(self.dialect.swap_digit(BASE64_DIGITS[bits as usize % 64]));
    }

    fn end_run(&mut self, next: Option<u8>, out: &mut StrBuf) {
        let Some((bits, count)) = self.run.take() else { return };
        if count > 0 {
            self.write_digit(bits << (6 - count), out);
        }
        if self.dialect == Dialect::Imap || !next.is_some_and(ends_run) {
            out.push(b'-');
        }
    }
}

impl Encoder for Utf7Encoder {
    fn write(&mut self, points: &[u32], out: &mut StrBuf) -> Option<usize> {
        if let Some(byte) = u8::try_from(points[0]).ok().filter(|&byte| self.dialect.is_direct(byte)) {
            self.end_run(Some(byte), out);
            out.push(byte);
            out.fill(b'-', (byte == self.dialect.shift()).into());
            return Some(1);
        }
        let units = utf16_units(points[0])?;
        out.fill(self.dialect.shift(), self.run.is_none().into());
        let (mut bits, mut count) = self.run.unwrap_or_default();
        for unit in units {
            (bits, count) = (bits << 16 | u32::from(unit), count + 16);
            while count >= 6 {
                count -= 6;
                self.write_digit(bits >> count, out);
            }
        }
        self.run = Some((bits, count));
        Some(1)
    }

    fn finish(mut self, out: &mut StrBuf) {
        self.end_run(None, out);
    }
}
