//! Guessing an encoding: the candidate in which the strings read most like ordinary text.

use howdah_ext_api::linked::{Context, Str};

use crate::codec::BAD;
use crate::codec::unicode::{Order as ByteOrder, Unit};
use crate::encoding::{Encoding, Form};

/// A bit for each point of the Basic Multilingual Plane, lowest first, set where PHP takes the point for a rare one.
static RARE_POINTS: &[u8; 8192] = include_bytes!("rare_points.bits");

/// For each string that breaks a rule which decoding is lenient about.
const UNTIDY: u64 = 500;

/// Whether earlier candidates are favoured.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Significant,
    Arbitrary,
}

#[derive(Clone, Copy)]
pub(crate) struct Detection {
    /// Whether a candidate in which a string is invalid is out of the running.
    pub(crate) is_strict: bool,
    pub(crate) order: Order,
}

fn demerits(point: u32) -> u64 {
    match point {
        BAD => 1000,
        0x1_0000.. => 40,
        // Punctuation is what the escapes of stateful encodings look like.
        0x21..=0x2f => 6,
        _ if RARE_POINTS[point as usize / 8] >> (point % 8) & 1 == 1 => 30,
        _ => 1,
    }
}

fn without_mark<'a>(string: &'a [u8], encoding: &Encoding) -> &'a [u8] {
    let mark: &[u8] = match encoding.form {
        Form::Utf8 => b"\xef\xbb\xbf",
        Form::Units(Unit::Utf16, ByteOrder::Big) => b"\xfe\xff",
        Form::Units(Unit::Utf16, ByteOrder::Little) => b"\xff\xfe",
        _ => b"",
    };
    string.strip_prefix(mark).unwrap_or(string)
}

impl Detection {
    pub(crate) fn configured(cx: &Context, order: Order) -> Self {
        Self { is_strict: cx.is_on("mbstring.strict_detection"), order }
    }

    /// How odd a string is in an encoding, unless it rules the encoding out.
    fn score(self, string: &Str, encoding: &Encoding) -> Option<u64> {
        if self.is_strict && matches!(encoding.form, Form::Utf8 | Form::Ascii) && !encoding.is_valid(string) {
            return None;
        }
        let (is_tidy, points) = (encoding.is_well_formed(string), encoding.points(without_mark(string, encoding)));
        let is_possible = !self.is_strict || is_tidy && !points.contains(&BAD);
        is_possible.then(|| points.into_iter().map(demerits).sum::<u64>() + if is_tidy { 0 } else { UNTIDY })
    }

    pub(crate) fn guess(self, strings: &[Str], candidates: &[&'static Encoding]) -> Option<&'static Encoding> {
        if let [only] = *candidates {
            return (!self.is_strict || strings.iter().all(|string| only.is_valid(string))).then_some(only);
        }
        let scores = candidates.iter().enumerate().filter_map(|(index, &encoding)| {
            let total = strings.iter().map(|string| self.score(string, encoding)).sum::<Option<u64>>()?;
            let handicap =
                if self.order == Order::Significant { 0.3 * index as f64 / candidates.len() as f64 } else { 0.0 };
            Some(((total as f64 * f64::from((1.0 + handicap) as f32)) as u64, encoding))
        });
        scores.min_by_key(|score| score.0).map(|score| score.1)
    }
}
