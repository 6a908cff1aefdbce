//! Comparing version numbers.

use std::cmp::Ordering;

use howdah_ext_api::linked::{Context, Result, Str, Value};
use smallvec::SmallVec;

howdah_ext_api::declarations!("version");

/// How a part may start, and its rank. A part that starts otherwise comes before all of these.
const STAGES: [(&[u8], u8); 7] =
    [(b"dev", 1), (b"a", 2), (b"b", 3), (b"RC", 4), (b"rc", 4), (b"#", NUMBER_RANK), (b"p", 6)];
const NUMBER_RANK: u8 = 5;

impl Functions for Natives {
    fn version_compare(cx: &mut Context, left: &Str, right: &Str, operator: Option<&Str>) -> Result<Value> {
        let order = compare(left, right);
        Ok(match operator.map(Str::as_bytes) {
            None => (order as i64).into(),
            Some(b"<" | b"lt") => order.is_lt().into(),
            Some(b"<=" | b"le") => order.is_le().into(),
            Some(b">" | b"gt") => order.is_gt().into(),
            Some(b">=" | b"ge") => order.is_ge().into(),
            Some(b"==" | b"=" | b"eq") => order.is_eq().into(),
            Some(b"!=" | b"<>" | b"ne") => order.is_ne().into(),
            Some(_) => return Err(cx.argument_error(3, "must be a valid comparison operator")),
        })
    }
}

fn compare(left: &[u8], right: &[u8]) -> Ordering {
    if left.is_empty() || right.is_empty() {
        return left.len().cmp(&right.len());
    }
    let (left, right) = (canonical(left), canonical(right));
    let (mut left, mut right) = (left.split(|&byte| byte == b'.'), right.split(|&byte| byte == b'.'));
    // One more number makes a later version, but one more word only if it ranks above numbers.
    let extra = |part| if number(part).is_some() { Ordering::Greater } else { rank(part).cmp(&NUMBER_RANK) };
    loop {
        let order = match (left.next(), right.next()) {
            (None, None) => return Ordering::Equal,
            (Some(left), None) => extra(left),
            (None, Some(right)) => extra(right).reverse(),
            (Some(left), Some(right)) => match (number(left), number(right)) {
                (Some(left), Some(right)) => left.cmp(&right),
                _ => rank(left).cmp(&rank(right)),
            },
        };
        if order.is_ne() {
            return order;
        }
    }
}

/// The version with a dot for each run of punctuation, and between digits and letters.
fn canonical(version: &[u8]) -> SmallVec<[u8; 32]> {
    let mut out = SmallVec::from_slice(&version[..1]);
    for (&previous, &byte) in version.iter().zip(&version[1..]) {
        let changes_kind = previous != b'.' && previous.is_ascii_digit() != byte.is_ascii_digit();
        let is_kept = byte.is_ascii_alphanumeric() || (changes_kind && !b".-_+".contains(&byte));
        if (changes_kind || !is_kept) && out.last() != Some(&b'.') {
            out.push(b'.');
        }
        if is_kept {
            out.push(byte);
        }
    }
    if out.last() == Some(&b'.') {
        out.pop();
    }
    out
}

fn number(part: &[u8]) -> Option<i64> {
    let append = |number: i64, digit: &u8| number.saturating_mul(10).saturating_add((digit - b'0').into());
    part.first().filter(|byte| byte.is_ascii_digit())?;
    Some(part.iter().take_while(|byte| byte.is_ascii_digit()).fold(0, append))
}

fn rank(part: &[u8]) -> u8 {
    let stage = STAGES.iter().find(|(name, _)| part.starts_with(name));
    if number(part).is_some() { NUMBER_RANK } else { stage.map_or(0, |stage| stage.1) }
}
