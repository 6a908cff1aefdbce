//! UTF-8, and Unicode's forms with wider code units.

use howdah_ext_api::linked::StrBuf;

use super::table::Table;
use super::{BAD, Encoder};

const BYTE_ORDER_MARK: u32 = 0xfeff;

/// The order of the bytes in a code unit.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Big,
    Little,
    /// Big, unless the text starts with a mark that says otherwise.
    Marked,
}

/// The UCS forms take any unit for a character, a surrogate too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Ucs2,
    Utf16,
    Ucs4,
    Utf32,
}

/// Each longest prefix of a valid sequence is one error.
pub(super) fn decode_utf8(bytes: &[u8], out: &mut Vec<u32>) {
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return out.extend(text.chars().map(u32::from));
    }
    for chunk in bytes.utf8_chunks() {
        out.extend(chunk.valid().chars().map(u32::from).chain(chunk.invalid().first().map(|_| BAD)));
    }
}

/// Surrogates are written like any other point.
#[inline]
pub(crate) fn write_utf8(point: u32, out: &mut StrBuf) -> Option<()> {
    let tail = |shift: u32| 0x80 | (point >> shift & 0x3f) as u8;
    match point {
        ..0x80 => out.push(point as u8),
        0x80..0x800 => out.extend(&[0xc0 | (point >> 6) as u8, tail(0)]),
        0x800..0x1_0000 => out.extend(&[0xe0 | (point >> 12) as u8, tail(6), tail(0)]),
        0x1_0000..0x11_0000 => out.extend(&[0xf0 | (point >> 18) as u8, tail(12), tail(6), tail(0)]),
        _ => return None,
    }
    Some(())
}

pub(super) fn decode_mobile(emoji: &Table, bytes: &[u8], out: &mut Vec<u32>) {
    let mut points = Vec::new();
    decode_utf8(bytes, &mut points);
    for point in points {
        if emoji.has(point) { emoji.decode(point, out) } else { out.push(point) }
    }
}

pub(super) struct MobileEncoder(pub(super) &'static Table);

impl Encoder for MobileEncoder {
    fn write(&mut self, points: &[u32], out: &mut StrBuf) -> Option<usize> {
        let (point, count) = self.0.encode(points).unwrap_or((points[0], 1));
        write_utf8(point, out).map(|()| count)
    }
}

/// The one or two UTF-16 units of a point.
#[inline]
pub(super) fn utf16_units(point: u32) -> Option<impl Iterator<Item = u16>> {
    let (first, second) = match point.checked_sub(0x1_0000) {
        None => (point, None),
        Some(offset @ ..0x10_0000) => (0xd800 | offset >> 10, Some(0xdc00 | offset as u16 & 0x3ff)),
        Some(_) => return None,
    };
    Some(std::iter::once(first as u16).chain(second))
}

pub(super) fn decode_utf16(units: impl Iterator<Item = u16>, out: &mut Vec<u32>) {
    out.extend(char::decode_utf16(units).map(|character| character.map_or(BAD, u32::from)));
}

impl Order {
    #[inline]
    pub(crate) fn read<const SIZE: usize>(self, unit: &[u8; SIZE]) -> u32 {
        let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
        if self == Self::Little { unit.iter().rfold(0, append) } else { unit.iter().fold(0, append) }
    }

    /// The order that a text's byte order mark gives, if it has one and this order heeds it.
    pub(crate) fn mark<const SIZE: usize>(self, bytes: &[u8]) -> Option<Self> {
        let first = bytes.first_chunk::<SIZE>().filter(|_| self == Self::Marked)?;
        [Self::Big, Self::Little].into_iter().find(|order| order.read(first) == BYTE_ORDER_MARK)
    }

    /// The whole code units, less any byte order mark.
    fn units<const SIZE: usize>(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let mark = self.mark::<SIZE>(bytes);
        let order = mark.unwrap_or(self);
        bytes.as_chunks::<SIZE>().0[mark.is_some().into()..].iter().map(move |unit| order.read(unit))
    }

    #[inline]
    fn write<const SIZE: usize>(self, mut big_endian: [u8; SIZE], out: &mut StrBuf) {
        if self == Self::Little {
            big_endian.reverse();
        }
        out.extend(&big_endian);
    }
}

impl Unit {
    pub(super) fn decode(self, order: Order, bytes: &[u8], out: &mut Vec<u32>) {
        match self {
            Self::Ucs2 => out.extend(order.units::<2>(bytes)),
            Self::Utf16 => decode_utf16(order.units::<2>(bytes).map(|unit| unit as u16), out),
            Self::Ucs4 => out.extend(order.units::<4>(bytes)),
            Self::Utf32 => out.extend(order.units::<4>(bytes).map(|unit| char::from_u32(unit).map_or(BAD, u32::from))),
        }
        if !bytes.len().is_multiple_of(if matches!(self, Self::Ucs2 | Self::Utf16) { 2 } else { 4 }) {
            out.push(BAD);
        }
    }

    pub(super) fn encoder(self, order: Order) -> impl Encoder {
        move |point: u32, out: &mut StrBuf| {
            match (self, point) {
                (Self::Ucs2 | Self::Utf16, ..0x1_0000) => order.write((point as u16).to_be_bytes(), out),
                (Self::Utf16, _) => utf16_units(point)?.for_each(|unit| order.write(unit.to_be_bytes(), out)),
                (Self::Ucs4, _) | (Self::Utf32, ..0x11_0000) if point != BAD => order.write(point.to_be_bytes(), out),
                _ => return None,
            }
            Some(())
        }
    }
}
