//! Between an encoding's bytes and code points.

pub(crate) mod framing;
pub(crate) mod shifting;
pub(crate) mod table;
pub(crate) mod transfer;
pub(crate) mod unicode;
pub(crate) mod utf7;

use howdah_ext_api::linked::{Context, Str, StrBuf};

use self::transfer::Transfer;
use crate::encoding::{BYTES, Encoding, Form};
use crate::settings;
use crate::text::{INVALID, Text};

/// Stands among code points for a sequence that could not be decoded.
pub(crate) const BAD: u32 = u32::MAX;

/// What is written for a character that is invalid, or that the target encoding lacks.
#[derive(Clone, Copy)]
pub(crate) enum Substitute {
    Character(char),
    Nothing,
    /// `U+3042`, or this character for what is invalid.
    Long(char),
    /// `&#x3042;`, likewise.
    Entity(char),
}

impl Substitute {
    pub(crate) const QUESTION_MARK: Self = Self::Character('?');

    fn text_for(self, point: u32) -> String {
        match self {
            Self::Character(substitute) => substitute.into(),
            Self::Nothing => String::new(),
            Self::Long(substitute) | Self::Entity(substitute) if point == BAD => substitute.into(),
            Self::Long(_) => format!("U+{point:X}"),
            Self::Entity(_) => format!("&#x{point:X};"),
        }
    }
}

/// Writes code points in one encoding.
trait Encoder: Sized {
    /// Writes the character that some points start with, and says how many it took, unless the encoding lacks it.
    fn write(&mut self, points: &[u32], out: &mut StrBuf) -> Option<usize>;

    fn finish(self, _out: &mut StrBuf) {}

    /// Gives the count of characters that had to be replaced.
    fn write_all(mut self, mut points: &[u32], substitute: Substitute, out: &mut StrBuf) -> usize {
        let mut errors = 0;
        while let [first, rest @ ..] = points {
            points = match self.write(points, out) {
                Some(count) => &points[count..],
                None => {
                    errors += 1;
                    for point in substitute.text_for(*first).chars().map(u32::from) {
                        if self.write(&[point], out).is_none() {
                            errors += 1;
                            self.write(&['?'.into()], out);
                        }
                    }
                    rest
                }
            };
        }
        self.finish(out);
        errors
    }
}

/// An encoding with no state, and one code for each point.
impl<F: FnMut(u32, &mut StrBuf) -> Option<()>> Encoder for F {
    #[inline]
    fn write(&mut self, points: &[u32], out: &mut StrBuf) -> Option<usize> {
        self(points[0], out).map(|()| 1)
    }
}

fn bytes_below(limit: u32) -> impl Encoder {
    move |point: u32, out: &mut StrBuf| (point < limit).then(|| out.push(point as u8))
}

impl Encoding {
    pub(crate) fn points(&self, bytes: &[u8]) -> Vec<u32> {
        let mut out = Vec::with_capacity(bytes.len());
        match self.form {
            Form::Utf8 => unicode::decode_utf8(bytes, &mut out),
            Form::Ascii => out.extend(bytes.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { BAD })),
            Form::Latin1 => out.extend(bytes.iter().map(|&byte| u32::from(byte))),
            Form::Units(unit, order) => unit.decode(order, bytes, &mut out),
            Form::Utf7(dialect) => _ = dialect.decode(bytes, &mut out),
            Form::Table(framing, _) => framing.decode(self.table(), bytes, &mut out),
            Form::Shifting(scheme, _) => _ = scheme.decode(self.table(), bytes, &mut out),
            Form::MobileUtf8 => unicode::decode_mobile(self.table(), bytes, &mut out),
            Form::Transfer(transfer) => transfer.decode(bytes, &mut out),
        }
        out
    }

    /// Appends the encoded points, and gives the count of those that had to be replaced.
    pub(crate) fn write(&self, points: &[u32], substitute: Substitute, out: &mut StrBuf) -> usize {
        out.reserve(points.len());
        match self.form {
            Form::Utf8 => unicode::write_utf8.write_all(points, substitute, out),
            Form::Ascii => bytes_below(0x80).write_all(points, substitute, out),
            Form::Latin1 => bytes_below(0x100).write_all(points, substitute, out),
            Form::Units(unit, order) => unit.encoder(order).write_all(points, substitute, out),
            Form::Utf7(dialect) => dialect.encoder().write_all(points, substitute, out),
            Form::Table(framing, _) => framing.encoder(self.table()).write_all(points, substitute, out),
            Form::Shifting(scheme, _) => scheme.encoder(self.table()).write_all(points, substitute, out),
            Form::MobileUtf8 => unicode::MobileEncoder(self.table()).write_all(points, substitute, out),
            Form::Transfer(Transfer::Html) => transfer::write_html.write_all(points, substitute, out),
            Form::Transfer(transfer) => {
                let bytes: Vec<u8> = points.iter().map(|&point| point as u8).collect();
                transfer.wrap(&bytes, out);
                0
            }
        }
    }

    pub(crate) fn encode_points(&self, points: &[u32], substitute: Substitute) -> Str {
        let mut out = StrBuf::new();
        self.write(points, substitute, &mut out);
        out.finish()
    }

    /// Whether a string of ASCII bytes is those characters, and the other way round.
    fn keeps_ascii(&self) -> bool {
        match self.form {
            Form::Utf8 | Form::Ascii | Form::Latin1 => true,
            Form::Table(..) => self.table().keeps_ascii,
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn decode(&self, string: &Str) -> Text {
        if self.is_utf8() && string.as_utf8().is_some() || self.keeps_ascii() && string.is_ascii() {
            Text(string.clone())
        } else {
            Text::of(&self.points(string))
        }
    }

    /// Encodes with the script's substitute for what is invalid, or missing from the encoding.
    #[inline]
    pub(crate) fn encode(&self, cx: &mut Context, text: Text) -> Str {
        if self.is_utf8() && memchr::memchr(INVALID, &text).is_none() || self.keeps_ascii() && text.is_ascii() {
            text.0
        } else {
            self.encode_points(&text.points().collect::<Vec<_>>(), settings::substitute(cx))
        }
    }

    /// A string in another encoding, and the count of characters that had to be replaced.
    pub(crate) fn convert(&self, string: &Str, to: &Self, substitute: Substitute) -> (Str, usize) {
        let (from, to) = match (self.form, to.form) {
            (_, Form::Transfer(Transfer::Base64 | Transfer::QuotedPrintable)) => (BYTES, to),
            (Form::Transfer(transfer), _) if transfer != Transfer::Html => (self, BYTES),
            _ => (self, to),
        };
        let is_unchanged = if from.is_utf8() && to.is_utf8() {
            string.as_utf8().is_some()
        } else {
            string.is_ascii() && from.keeps_ascii() && to.keeps_ascii()
        };
        if is_unchanged {
            return (string.clone(), 0);
        }
        let mut out = StrBuf::new();
        let errors = to.write(&from.points(string), substitute, &mut out);
        (out.finish(), errors)
    }

    /// Whether a string keeps the rules that decoding is lenient about, where the encoding has such rules.
    pub(crate) fn is_well_formed(&self, bytes: &[u8]) -> bool {
        match self.form {
            Form::Utf7(dialect) => dialect.decode(bytes, &mut Vec::new()),
            Form::Shifting(scheme, _) if scheme.is_strict() => scheme.decode(self.table(), bytes, &mut Vec::new()),
            _ => true,
        }
    }

    #[inline]
    pub(crate) fn is_valid(&self, string: &Str) -> bool {
        match self.form {
            Form::Utf8 => string.as_utf8().is_some(),
            Form::Ascii => string.is_ascii(),
            Form::Latin1 => true,
            _ => self.is_well_formed(string) && !self.points(string).contains(&BAD),
        }
    }

    /// Whether a byte of a character may look like ASCII, and so mislead whatever reads bytes.
    pub(crate) fn hides_ascii(&self) -> bool {
        match self.form {
            Form::Table(framing, _) => framing.has_ascii_trails(),
            Form::Units(..) => true,
            _ => self.is_stateful(),
        }
    }
}
