//! A connection's character set, and the escaping of strings that depends on it.

use mysql_common::collations::{Collation, CollationId};

/// A character set, as one of its collations.
#[derive(Clone, Copy, PartialEq)]
pub struct Charset(CollationId);

impl Default for Charset {
    /// `utf8mb4`, by the collation that every server knows.
    fn default() -> Self {
        Self(CollationId::UTF8MB4_GENERAL_CI)
    }
}

impl Charset {
    pub fn with_number(number: u8) -> Option<Self> {
        Some(CollationId::from(u16::from(number))).filter(|&id| id != CollationId::UNKNOWN_COLLATION_ID).map(Self)
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case(b"utf8") { b"utf8mb3" } else { name };
        let defaults = (1..=u8::MAX).filter_map(Self::with_number).filter(|charset| charset.collation().is_default);
        std::iter::once(Self::default())
            .chain(defaults)
            .find(|charset| charset.name().as_bytes().eq_ignore_ascii_case(name))
    }

    pub fn collation(self) -> Collation<'static> {
        Collation::resolve(self.0)
    }

    pub fn number(self) -> u8 {
        self.0 as u8
    }

    pub fn name(self) -> &'static str {
        self.collation().charset
    }

    /// For the sets in which a character's second byte may look like a backslash: how they pair bytes.
    fn pairing(self) -> Option<Pairing> {
        match self.name() {
            "big5" => Some(Pairing {
                leads: |byte| matches!(byte, 0xa1..=0xf9),
                follows: |byte| matches!(byte, 0x40..=0x7e | 0xa1..=0xfe),
            }),
            "gbk" => Some(Pairing {
                leads: |byte| matches!(byte, 0x81..=0xfe),
                follows: |byte| matches!(byte, 0x40..=0x7e | 0x80..=0xfe),
            }),
            // A character of four bytes is two pairs that end in digits.
            "gb18030" => Some(Pairing {
                leads: |byte| matches!(byte, 0x81..=0xfe),
                follows: |byte| matches!(byte, 0x30..=0x39 | 0x40..=0x7e | 0x80..=0xfe),
            }),
            "sjis" | "cp932" => Some(Pairing {
                leads: |byte| matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
                follows: |byte| matches!(byte, 0x40..=0x7e | 0x80..=0xfc),
            }),
            _ => None,
        }
    }

    /// Appends what stands for `text` between quotes, where a backslash escapes.
    pub(super) fn escape(self, text: &[u8], output: &mut Vec<u8>) {
        let (pairing, mut bytes) = (self.pairing(), text.iter().copied().peekable());
        while let Some(byte) = bytes.next() {
            match byte {
                0 => output.extend(b"\\0"),
                b'\n' => output.extend(b"\\n"),
                b'\r' => output.extend(b"\\r"),
                0x1a => output.extend(b"\\Z"),
                b'\\' | b'\'' | b'"' => output.extend([b'\\', byte]),
                _ if let Some(Pairing { leads, follows }) = pairing
                    && leads(byte) =>
                {
                    // Alone, a first byte would pair with the backslash that escapes the next one.
                    output.extend(bytes.next_if(|&next| follows(next)).map_or([b'\\', byte], |next| [byte, next]));
                }
                _ => output.push(byte),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Pairing {
    leads: fn(u8) -> bool,
    follows: fn(u8) -> bool,
}
