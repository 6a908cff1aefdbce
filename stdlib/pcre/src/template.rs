//! Replacement strings, in which `$1`, `${1}` and `\1` stand for groups.

use howdah_ext_api::linked::StrBuf;
use smallvec::SmallVec;

use crate::binding::Match;

enum Piece<'a> {
    Text(&'a [u8]),
    Group(usize),
}

/// A replacement, read once for all of a subject's matches.
pub(crate) struct Template<'a>(SmallVec<[Piece<'a>; 6]>);

impl<'a> Template<'a> {
    pub(crate) fn parse(source: &'a [u8]) -> Self {
        let mut pieces = SmallVec::new();
        let (mut start, mut at) = (0, 0);
        while at < source.len() {
            if let [b'\\', b'\\' | b'$', ..] = source[at..] {
                pieces.push(Piece::Text(&source[start..at]));
                (start, at) = (at + 1, at + 2);
            } else if let Some((group, len)) = reference(&source[at..]) {
                pieces.extend([Piece::Text(&source[start..at]), Piece::Group(group)]);
                at += len;
                start = at;
            } else {
                at += 1;
            }
        }
        pieces.push(Piece::Text(&source[start..]));
        Self(pieces)
    }

    #[inline]
    pub(crate) fn expand(&self, out: &mut StrBuf, subject: &[u8], found: Match<'_>) {
        for piece in &self.0 {
            out.extend(match *piece {
                Piece::Text(text) => text,
                Piece::Group(number) => &subject[found.group(number).unwrap_or_default()],
            });
        }
    }
}

/// The group that the start of some text refers to, and the length of the reference.
#[inline]
fn reference(text: &[u8]) -> Option<(usize, usize)> {
    let number = |digits: &[u8]| match *digits {
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', ..] => Some((usize::from(10 * (tens - b'0') + (units - b'0')), 2)),
        [units @ b'0'..=b'9', ..] => Some((usize::from(units - b'0'), 1)),
        _ => None,
    };
    match text {
        [b'$', b'{', rest @ ..] => {
            number(rest).filter(|&(_, len)| rest.get(len) == Some(&b'}')).map(|(group, len)| (group, len + 3))
        }
        [b'$' | b'\\', rest @ ..] => number(rest).map(|(group, len)| (group, len + 1)),
        _ => None,
    }
}
