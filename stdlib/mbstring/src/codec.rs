//! Between an encoding's bytes and [`Text`].

use howdah_ext_api::linked::{Context, Str, StrBuf};

use crate::converter::{Converter, Stop};
use crate::encoding::{Encoding, Form, Order};
use crate::settings::{self, Substitute};
use crate::text::{INVALID, Text};

const BYTE_ORDER_MARK: u32 = 0xfeff;

impl Encoding {
    #[inline]
    pub(crate) fn decode(&self, string: &Str) -> Text {
        if self.form == Form::Utf8 && string.as_utf8().is_some() {
            Text(string.clone())
        } else {
            self.transcode(string)
        }
    }

    fn transcode(&self, string: &Str) -> Text {
        let truncated = |size: usize| (!string.len().is_multiple_of(size)).then_some(None);
        match self.form {
            Form::Utf16(order) => {
                let characters = char::decode_utf16(units(string, 2, order).map(|unit| unit as u16));
                characters.map(Result::ok).chain(truncated(2)).collect()
            }
            Form::Ucs2(order) => units(string, 2, order).map(char::from_u32).chain(truncated(2)).collect(),
            Form::Utf32(order) => units(string, 4, order).map(char::from_u32).chain(truncated(4)).collect(),
            _ if self.keeps_ascii() && string.is_ascii() => Text(string.clone()),
            // This reads each longest prefix of a valid sequence as one error, as PHP does.
            Form::Utf8 => Text(string.clone()).characters().collect(),
            Form::Ascii => string.iter().map(|&byte| byte.is_ascii().then_some(byte.into())).collect(),
            Form::Latin1 => string.iter().map(|&byte| Some(byte.into())).collect(),
            Form::SingleByte | Form::MultiByte(_) | Form::Stateful(_) => self.decode_by_system(string),
        }
    }

    fn keeps_ascii(&self) -> bool {
        matches!(self.form, Form::Utf8 | Form::Ascii | Form::Latin1 | Form::SingleByte | Form::MultiByte(_))
    }

    fn decode_by_system(&self, mut bytes: &[u8]) -> Text {
        let mut out = StrBuf::with_capacity(2 * bytes.len());
        let mut converter = self.system_name().and_then(|name| Converter::open(name, b"UTF-8"));
        while let Err(stop) =
            converter.as_mut().map_or(Err(Stop::Incomplete), |converter| converter.convert(&mut bytes, &mut out))
        {
            out.push(INVALID);
            let Some(rest) = bytes.get(1..).filter(|_| stop == Stop::Illegal) else { break };
            bytes = rest;
        }
        converter.into_iter().for_each(|converter| converter.finish(&mut out));
        Text(out.finish())
    }

    /// Encodes with the script's substitute for what is invalid, or missing from the encoding.
    #[inline]
    pub(crate) fn encode(&self, cx: &mut Context, text: Text) -> Str {
        if self.form == Form::Utf8 && !text.contains(&INVALID) {
            text.0
        } else {
            self.encode_with(text, settings::substitute(cx))
        }
    }

    pub(crate) fn encode_with(&self, text: Text, substitute: Substitute) -> Str {
        if self.keeps_ascii() && text.is_ascii() {
            return text.0;
        }
        let converter = self.system_name().and_then(|name| Converter::open(b"UTF-8", name));
        let mut encoder = Encoder { form: self.form, converter, out: StrBuf::with_capacity(text.len()) };
        for character in text.characters() {
            if character.and_then(|character| encoder.write(character)).is_none() {
                for character in substitute.text_for(character).chars() {
                    encoder.write(character).or_else(|| encoder.write('?'));
                }
            }
        }
        encoder.converter.into_iter().for_each(|converter| converter.finish(&mut encoder.out));
        encoder.out.finish()
    }
}

/// The whole code units, less any byte order mark.
fn units(bytes: &[u8], size: usize, order: Order) -> impl Iterator<Item = u32> {
    let read = |unit: &[u8], order: Order| {
        let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        if order == Order::Little { unit.iter().rfold(0, append) } else { unit.iter().fold(0, append) }
    };
    let first = bytes.get(..size).filter(|_| order == Order::Marked);
    let marked = first
        .and_then(|first| [Order::Big, Order::Little].into_iter().find(|&order| read(first, order) == BYTE_ORDER_MARK));
    bytes.chunks_exact(size).skip(marked.is_some().into()).map(move |unit| read(unit, marked.unwrap_or(order)))
}

struct Encoder {
    form: Form,
    converter: Option<Converter>,
    out: StrBuf,
}

impl Encoder {
    /// Writes a character, if the encoding has it.
    fn write(&mut self, character: char) -> Option<()> {
        match self.form {
            Form::Utf8 => self.out.push_char(character),
            Form::Ascii => self.out.push(u8::try_from(character).ok().filter(u8::is_ascii)?),
            Form::Latin1 => self.out.push(u8::try_from(character).ok()?),
            Form::Ucs2(_) if character.len_utf16() > 1 => return None,
            Form::Ucs2(order) | Form::Utf16(order) => {
                character.encode_utf16(&mut [0; 2]).iter().for_each(|unit| self.write_unit(unit.to_be_bytes(), order));
            }
            Form::Utf32(order) => self.write_unit(u32::from(character).to_be_bytes(), order),
            Form::SingleByte | Form::MultiByte(_) | Form::Stateful(_) => {
                self.converter
                    .as_mut()?
                    .convert(&mut character.encode_utf8(&mut [0; 4]).as_bytes(), &mut self.out)
                    .ok()?;
            }
        }
        Some(())
    }

    fn write_unit<const SIZE: usize>(&mut self, mut big_endian: [u8; SIZE], order: Order) {
        if order == Order::Little {
            big_endian.reverse();
        }
        self.out.extend(&big_endian);
    }
}
