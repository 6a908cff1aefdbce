//! How the bytes of a stateless legacy encoding group into characters.

use std::ops::RangeInclusive;

use howdah_ext_api::linked::StrBuf;

use super::table::Table;
use super::{BAD, Encoder};

/// The first four-byte code of GB 18030 beyond the Basic Multilingual Plane. From there on, codes follow the points.
const FIRST_ASTRAL: u32 = 0x9030_8130;

#[derive(Clone, Copy)]
pub(crate) enum Framing {
    Single,
    /// These bytes each start a pair.
    Pairs(&'static [RangeInclusive<u8>]),
    /// Likewise, and the second byte is never ASCII.
    Euc(&'static [RangeInclusive<u8>]),
    EucJp,
    EucJis2004,
    EucTw,
    Gb18030,
    Big5,
    Uhc,
}

/// Bytes as one big-endian number.
#[inline]
pub(super) fn code_of(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte))
}

#[inline]
pub(super) fn write_code(code: u32, out: &mut StrBuf) {
    match code {
        ..0x100 => out.push(code as u8),
        0x100..0x1_0000 => out.extend(&(code as u16).to_be_bytes()),
        _ => out.extend(&code.to_be_bytes()[code.leading_zeros() as usize / 8..]),
    }
}

/// The four-byte code that is so many after another. The digits count in 126, 10, 126 and 10.
fn four_byte_code(first: u32, offset: u32) -> u32 {
    first + code_of(&[offset / 12_600, offset / 1260 % 10, offset / 10 % 126, offset % 10].map(|digit| digit as u8))
}

fn astral_point(code: u32) -> Option<u32> {
    let [a, b, c, d] = code.checked_sub(FIRST_ASTRAL)?.to_be_bytes().map(u32::from);
    Some(0x1_0000 + ((a * 10 + b) * 126 + c) * 10 + d).filter(|&point| b < 10 && c < 126 && d < 10 && point < 0x11_0000)
}

impl Framing {
    /// How many bytes the character at the start takes, be it valid or not.
    #[inline]
    pub(crate) fn size(self, bytes: &[u8]) -> usize {
        let size = match (self, bytes) {
            (Self::Single, _) | (_, [..=0x7f, ..]) => 1,
            (Self::Pairs(leads) | Self::Euc(leads), [first, ..]) => {
                1 + usize::from(leads.iter().any(|range| range.contains(first)))
            }
            (Self::EucJp, [0x8f, ..]) => 3,
            (Self::EucJis2004, [0x8f, 0xa1 | 0xa3..=0xa5 | 0xa8 | 0xac..=0xaf | 0xee..=0xfe, ..]) => 3,
            (Self::EucJp | Self::EucJis2004, [0x8e | 0x8f | 0xa1..=0xfe, ..]) => 2,
            (Self::EucTw, [0x8e, 0xa1, 0xa1..=0xa6 | 0xc2 | 0xc4..=0xfd, ..])
            | (Self::EucTw, [0x8e, 0xa2, 0xa1..=0xf2, ..] | [0x8e, 0xae, 0xa1..=0xe7, ..]) => 4,
            (Self::EucTw, [0x8e, 0xa1 | 0xa2 | 0xae, ..]) => 3,
            (Self::EucTw, [0x8e | 0xa1..=0xa6 | 0xc2 | 0xc4..=0xfd, ..]) => 2,
            (Self::Gb18030, [0x81..=0x84 | 0x90..=0xe3, b'0'..=b'9', 0x81..=0xfe, ..]) => 4,
            (Self::Gb18030, [0x81..=0x84 | 0x90..=0xe3, b'0'..=b'9', ..]) => 3,
            // In the rows that are left to users, what could be a second byte is read again.
            (Self::Big5, [0xc8, 0x40..=0x7e | 0xa1..=0xfe, ..]) | (Self::Uhc, [0xc9, 0x41..=0xfe, ..]) => 1,
            (Self::Gb18030, [0x81..=0xfe, ..]) | (Self::Big5, [0xa1..=0xf9, ..]) | (Self::Uhc, [0x81..=0xfd, ..]) => 2,
            _ => 1,
        };
        size.min(bytes.len())
    }

    /// The size that cutting a string goes by, which takes the rows that are not in use for pairs too.
    pub(crate) fn nominal_size(self, first: u8) -> usize {
        match (self, first) {
            (Self::EucTw | Self::Euc(_), 0xa1..=0xfe) | (Self::Big5 | Self::Uhc, 0x81..=0xfe) => 2,
            (Self::EucTw, _) => 1,
            _ => self.size(&[first, 0xa1, 0]),
        }
    }

    pub(super) fn has_ascii_trails(self) -> bool {
        matches!(self, Self::Pairs(_) | Self::Gb18030 | Self::Big5 | Self::Uhc)
    }

    /// Every code that a table may hold.
    pub(super) fn codes(self) -> impl Iterator<Item = u32> {
        let plane = |prefix: u32| {
            (0xa1..0xff).flat_map(move |row| (0xa1..0xff).map(move |cell| prefix << 16 | row << 8 | cell))
        };
        let (prefixes, four_byte_count): (&[u32], _) = match self {
            Self::EucJp | Self::EucJis2004 => (&[0x8f], 0),
            Self::EucTw => (&[0x8ea1, 0x8ea2, 0x8eae], 0),
            Self::Gb18030 => (&[], 39_420),
            _ => (&[], 0),
        };
        let (firsts, trails) = (0..=u8::MAX, if self.has_ascii_trails() { 0x40..0xff } else { 0xa1..0xff });
        let singles = firsts.clone().filter(move |&first| self.size(&[first, 0]) == 1).map(u32::from);
        let leads = firsts.filter(move |&first| self.size(&[first, 0, 0]) == 2);
        singles
            .chain(leads.flat_map(move |lead| trails.clone().map(move |trail| code_of(&[lead, trail]))))
            .chain(prefixes.iter().copied().flat_map(plane))
            .chain((0..four_byte_count).map(|offset| four_byte_code(0x8130_8130, offset)))
    }

    pub(super) fn decode(self, table: &Table, mut bytes: &[u8], out: &mut Vec<u32>) {
        while !bytes.is_empty() {
            let (character, rest) = bytes.split_at(self.size(bytes));
            match (self, code_of(character)) {
                (Self::Gb18030, code @ FIRST_ASTRAL..) => out.push(astral_point(code).unwrap_or(BAD)),
                (_, code) => table.decode(code, out),
            }
            bytes = rest;
        }
    }

    pub(super) fn encoder(self, table: &'static Table) -> TableEncoder {
        TableEncoder { framing: self, table }
    }
}

pub(super) struct TableEncoder {
    framing: Framing,
    table: &'static Table,
}

impl Encoder for TableEncoder {
    #[inline]
    fn write(&mut self, points: &[u32], out: &mut StrBuf) -> Option<usize> {
        let (code, count) = match (self.framing, points[0]) {
            (Framing::Gb18030, point @ 0x1_0000..0x11_0000) => (four_byte_code(FIRST_ASTRAL, point - 0x1_0000), 1),
            _ => self.table.encode(points)?,
        };
        write_code(code, out);
        Some(count)
    }
}
