//! The `ENT_*` flags, and what each kind of document allows.

use super::entities::{BASIC, Codes, Entities, HTML4, HTML5};

#[derive(Clone, Copy)]
pub(super) struct Flags(pub(super) i64);

impl Flags {
    const SINGLE_QUOTES: i64 = 1;
    const DOUBLE_QUOTES: i64 = 2;
    pub(super) const IGNORE_INVALID: i64 = 4;
    pub(super) const SUBSTITUTE_INVALID: i64 = 8;
    pub(super) const SUBSTITUTE_DISALLOWED: i64 = 128;

    pub(super) fn has(self, flag: i64) -> bool {
        self.0 & flag != 0
    }

    /// Whether this is a quote that is to be left as it is.
    pub(super) fn spares(self, code: u32) -> bool {
        (code == b'\''.into() && !self.has(Self::SINGLE_QUOTES))
            || (code == b'"'.into() && !self.has(Self::DOUBLE_QUOTES))
    }

    pub(super) fn doctype(self) -> Doctype {
        [Doctype::Html4, Doctype::Xml, Doctype::Xhtml, Doctype::Html5][(self.0 >> 4 & 3) as usize]
    }
}

/// Which characters a function deals with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// The five that mean something in markup.
    Special,
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doctype {
    Html4,
    Xml,
    Xhtml,
    Html5,
}

impl Doctype {
    pub(super) fn entities(self, scope: Scope) -> &'static Entities {
        match (scope, self) {
            (Scope::Special, _) | (_, Self::Xml) => &BASIC,
            (_, Self::Html5) => &HTML5,
            _ => &HTML4,
        }
    }

    pub(super) fn resolve(self, scope: Scope, name: &[u8]) -> Option<Codes> {
        if name == b"apos" && self != Self::Html4 {
            return Some((b'\''.into(), None));
        }
        self.entities(scope).codes.get(name).copied()
    }

    pub(super) fn apostrophe(self, scope: Scope) -> &'static [u8] {
        if self == Self::Html4 || (self == Self::Xhtml && scope == Scope::All) { b"&#039;" } else { b"&apos;" }
    }

    /// Whether a document may hold this character.
    pub(super) fn allows(self, code: u32) -> bool {
        match code {
            0x09 | 0x0a | 0x0d | 0x20..0x7f | 0xa0..0xd800 => true,
            0x0c => self == Self::Html5,
            0x7f..0xa0 => matches!(self, Self::Xml | Self::Xhtml),
            0xe000.. => match self {
                Self::Html4 => true,
                Self::Html5 => code & 0xffff < 0xfffe && !(0xfdd0..0xfdf0).contains(&code),
                Self::Xml | Self::Xhtml => !matches!(code, 0xfffe | 0xffff),
            },
            _ => false,
        }
    }

    /// Whether a document may refer to this character by number.
    pub(super) fn allows_reference_to(self, code: u32) -> bool {
        match self {
            Self::Html4 => true,
            Self::Html5 => code != 0x0d && (self.allows(code) || (0xd800..0xe000).contains(&code)),
            Self::Xml | Self::Xhtml => self.allows(code),
        }
    }
}
