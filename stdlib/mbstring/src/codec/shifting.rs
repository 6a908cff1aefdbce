//! The seven-bit encodings that shift between character sets: the ISO 2022 family, and HZ.
//!
//! Their tables number the characters as the matching EUC encoding does, with a prefix for each set that it lacks.

use howdah_ext_api::linked::StrBuf;

use super::framing::code_of;
use super::table::Table;
use super::{BAD, Encoder};

const ESCAPE: u8 = 0x1b;
const SHIFT_OUT: u8 = 0x0e;
const SHIFT_IN: u8 = 0x0f;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scheme {
    Jis,
    Japanese,
    Microsoft,
    Jis2004,
    Kddi,
    Cp50221,
    /// As CP50221, but writes half-width katakana after a shift and not an escape.
    Cp50222,
    Korean,
    Hz,
}

#[derive(Clone, Copy, PartialEq)]
enum Set {
    Ascii,
    /// ASCII with a yen sign and an overline.
    Roman,
    Katakana,
    /// The main set of two-byte characters.
    Primary,
    Supplementary,
    UserDefined,
}

impl Set {
    /// What is added to a character's bytes to make its code.
    fn offset(self) -> u32 {
        match self {
            Self::Ascii => 0,
            Self::Roman => 0x8d00,
            Self::Katakana => 0x8e80,
            Self::Primary => 0x8080,
            Self::Supplementary => 0x8f_8080,
            Self::UserDefined => 0x90_8080,
        }
    }

    fn of(code: u32) -> Self {
        let sets = [(0x90_0000, Self::UserDefined), (0x8f_0000, Self::Supplementary), (0x8f00, Self::Primary)];
        let sets = sets.into_iter().chain([(0x8e00, Self::Katakana), (0x8d00, Self::Roman)]);
        sets.into_iter().find(|&(first, _)| code >= first).map_or(Self::Ascii, |(_, set)| set)
    }

    fn is_wide(self) -> bool {
        matches!(self, Self::Primary | Self::Supplementary | Self::UserDefined)
    }
}

impl Scheme {
    /// Whether validation asks for more than decoding does.
    pub(super) fn is_strict(self) -> bool {
        matches!(self, Self::Jis | Self::Japanese)
    }

    fn is_code_page(self) -> bool {
        matches!(self, Self::Cp50221 | Self::Cp50222)
    }

    /// The set that the bytes after an escape choose.
    fn designated(self, sequence: &[u8]) -> Option<Set> {
        let is_classic = self.is_strict() || self.is_code_page();
        Some(match (self, sequence) {
            (Self::Korean, b"$)C") => Set::Ascii,
            (Self::Korean, _) => return None,
            (_, b"(B") => Set::Ascii,
            (_, b"$B") | (Self::Jis2004, b"$(Q") => Set::Primary,
            (Self::Jis2004, b"$(P") => Set::Supplementary,
            (Self::Jis2004, _) => return None,
            (_, b"$@" | b"$(@" | b"$(B") => Set::Primary,
            (_, b"(I") => Set::Katakana,
            (_, b"(J") if is_classic => Set::Roman,
            (_, b"(J") => Set::Ascii,
            (_, b"(H") if is_classic => Set::Ascii,
            (_, b"$(D") if is_classic => Set::Supplementary,
            (Self::Microsoft, b"$(?") => Set::UserDefined,
            _ => return None,
        })
    }

    /// Takes the sequence after an escape.
    fn read_escape<'a>(self, bytes: &mut &'a [u8]) -> &'a [u8] {
        let len = match (self, *bytes) {
            (Self::Korean, [b'$', b')', ..]) => 3,
            (Self::Korean, [b'$', ..]) => 2,
            (Self::Korean, _) => 1,
            (_, [b'$', b'(', ..]) => 3,
            (_, [b'$' | b'(', ..]) => 2,
            (Self::Jis2004 | Self::Microsoft | Self::Kddi, _) => 1,
            _ => 0,
        };
        bytes.split_off(..len.min(bytes.len())).unwrap_or_default()
    }

    /// The highest first byte of a pair.
    fn last_lead(self) -> u8 {
        match self {
            Self::Cp50221 | Self::Cp50222 => 0x97,
            Self::Microsoft | Self::Kddi => 0x7f,
            _ => 0x7e,
        }
    }

    /// Says whether the text is well formed: it uses only its scheme's sets, pairs its shifts, and ends in ASCII.
    pub(super) fn decode(self, table: &Table, mut bytes: &[u8], out: &mut Vec<u32>) -> bool {
        let has_shifts = self.is_strict() || self.is_code_page() || self == Self::Korean;
        let (mut set, mut is_shifted, mut is_tidy) = (Set::Ascii, false, true);
        while let Some(&byte) = bytes.split_off_first() {
            match byte {
                b'~' if self == Self::Hz => set = read_tilde(&mut bytes, set, out),
                ESCAPE if self != Self::Hz => {
                    let (unread, sequence) = (bytes, self.read_escape(&mut bytes));
                    is_tidy &= !is_shifted && (self == Self::Jis || matches!(sequence, b"(B" | b"(J" | b"$@" | b"$B"));
                    set = self.designated(sequence).unwrap_or_else(|| {
                        out.push(BAD);
                        // Some schemes give back what they took for the sequence, unless the text ended within it.
                        if let [kept @ .., _] = sequence
                            && (self.is_strict() || self.is_code_page())
                            && !matches!(sequence, b"$" | b"(" | b"$(")
                        {
                            out.extend(kept.iter().map(|&byte| u32::from(byte)));
                            bytes = &unread[kept.len()..];
                        }
                        set
                    });
                }
                SHIFT_OUT | SHIFT_IN if has_shifts => {
                    is_tidy &= self == Self::Jis && if byte == SHIFT_OUT { set == Set::Ascii } else { is_shifted };
                    is_shifted = byte == SHIFT_OUT;
                    let shifted_set = if self == Self::Korean { Set::Primary } else { Set::Katakana };
                    set = if is_shifted { shifted_set } else { Set::Ascii };
                }
                0x21.. if set.is_wide() && byte <= self.last_lead() => match bytes.split_off_first() {
                    Some(&trail @ 0x21..=0x7e) => table.decode(set.offset() + code_of(&[byte, trail]), out),
                    _ => out.push(BAD),
                },
                b'\\' | b'~' if set == Set::Roman => table.decode(set.offset() + u32::from(byte), out),
                0x21..=0x5f if set == Set::Katakana => out.push(0xff40 + u32::from(byte)),
                ..0x80 if self != Self::Hz || set == Set::Ascii => out.push(byte.into()),
                0xa1..=0xdf if !matches!(self, Self::Jis2004 | Self::Korean | Self::Hz) => {
                    is_tidy &= self == Self::Jis;
                    out.push(0xfec0 + u32::from(byte));
                }
                _ => out.push(BAD),
            }
        }
        is_tidy && set == Set::Ascii && !out.contains(&BAD)
    }

    pub(super) fn encoder(self, table: &'static Table) -> ShiftingEncoder {
        ShiftingEncoder { scheme: self, table, set: Set::Ascii, is_announced: self != Self::Korean }
    }
}

/// Acts on what follows HZ's tilde, and gives the set that is then in force.
fn read_tilde(bytes: &mut &[u8], set: Set, out: &mut Vec<u32>) -> Set {
    match (set, bytes.split_off_first()) {
        (Set::Primary, Some(b'}')) => return Set::Ascii,
        (Set::Ascii, Some(b'{')) => return Set::Primary,
        (Set::Ascii, Some(b'~')) => out.push(b'~'.into()),
        (_, Some(b'\n') | None) => {}
        _ => out.push(BAD),
    }
    set
}

pub(super) struct ShiftingEncoder {
    scheme: Scheme,
    table: &'static Table,
    set: Set,
    /// Korean text starts by naming its second set.
    is_announced: bool,
}

impl ShiftingEncoder {
    fn shift_to(&mut self, set: Set, out: &mut StrBuf) {
        if (self.scheme, self.set) == (Scheme::Cp50222, Set::Katakana) && set != Set::Katakana {
            out.push(SHIFT_IN);
            self.set = Set::Ascii;
        }
        out.extend(match (self.scheme, set) {
            _ if set == self.set => b"",
            (Scheme::Hz, Set::Ascii) => b"~}",
            (Scheme::Hz, _) => b"~{",
            (Scheme::Korean, Set::Ascii) => &[SHIFT_IN],
            (Scheme::Korean, _) | (Scheme::Cp50222, Set::Katakana) => &[SHIFT_OUT],
            (Scheme::Jis2004, Set::Primary) => b"\x1b$(Q",
            (Scheme::Jis2004, Set::Supplementary) => b"\x1b$(P",
            (_, Set::Ascii) => b"\x1b(B",
            (_, Set::Roman) => b"\x1b(J",
            (_, Set::Katakana) => b"\x1b(I",
            (_, Set::Primary) => b"\x1b$B",
            (_, Set::Supplementary) => b"\x1b$(D",
            (_, Set::UserDefined) => b"\x1b$(?",
        });
        self.set = set;
    }
}

impl Encoder for ShiftingEncoder {
    fn write(&mut self, points: &[u32], out: &mut StrBuf) -> Option<usize> {
        if !std::mem::replace(&mut self.is_announced, true) {
            out.extend(b"\x1b$)C");
        }
        let (code, count) = self.table.encode(points)?;
        let set = Set::of(code);
        self.shift_to(set, out);
        out.fill(b'~', (self.scheme == Scheme::Hz && code == b'~'.into()).into());
        out.extend(&(code - set.offset()).to_be_bytes()[3 - usize::from(set.is_wide())..]);
        Some(count)
    }

    fn finish(mut self, out: &mut StrBuf) {
        self.shift_to(Set::Ascii, out);
    }
}
