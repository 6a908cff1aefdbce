//! Faster sorts, for values that are totally ordered and compare without running any PHP code.
//!
//! There every stable sort gives the same result, so the values are turned into integers that sort without branches.

use howdah_ext_api::linked::*;
use smallvec::SmallVec;

use super::{Comparison, Direction};
use crate::copying::{Positions, list_from};

const SIGN_BIT: u64 = 1 << 63;

/// The values as a sorted list, if they are all integers. Equal ones are alike, so nothing needs to be stable.
pub(super) fn sorted_integers(values: &[Value], comparison: &Comparison, direction: Direction) -> Option<Array> {
    if !matches!(comparison, Comparison::Regular) || values.iter().any(|value| value.tag() != Tag::Int) {
        return None;
    }
    let mut integers: SmallVec<[i64; 32]> = values.iter().map(|value| value.payload() as i64).collect();
    integers.sort_unstable();
    if direction == Direction::Descending {
        integers.reverse();
    }
    Some(list_from(integers.len(), integers.iter().copied().map(Value::int)))
}

/// The indices of the values in sorted order, if they qualify.
pub(super) fn sorted_order(values: &[Value], comparison: &Comparison, direction: Direction) -> Option<Positions> {
    let mut room = SmallVec::<[Ranked; 32]>::from_elem(Ranked(0), values.len());
    let ranked = room.as_mut_slice();
    match comparison {
        Comparison::Regular if values.first()?.tag() == Tag::Str => {
            // It takes two numeric strings for a comparison to be one of numbers.
            let mut numeric = values.iter().filter_map(|value| number::parse_numeric(value.as_str()?));
            if numeric.nth(1).is_none() { rank_strings(ranked, values, direction) } else { None }
        }
        Comparison::Regular => rank(ranked, values, direction, |value| Some(value.as_int()? as u64 ^ SIGN_BIT))
            .or_else(|| rank(ranked, values, direction, float_rank)),
        Comparison::Numeric => rank(ranked, values, direction, float_rank),
        Comparison::Text => rank_strings(ranked, values, direction),
        _ => None,
    }?;
    Some(ranked.iter().map(|item| item.index()).collect())
}

/// A value's rank above its index, so that ties go by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u128);

impl Ranked {
    fn rank(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn index(self) -> u32 {
        self.0 as u32
    }
}

/// Fills `ranked` with the values in order of rank, if each has one.
#[inline]
fn rank(
    ranked: &mut [Ranked],
    values: &[Value],
    direction: Direction,
    rank_of: impl Fn(&Value) -> Option<u64>,
) -> Option<()> {
    let flip = if direction == Direction::Descending { u64::MAX } else { 0 };
    for ((item, value), index) in ranked.iter_mut().zip(values).zip(0..) {
        *item = Ranked(u128::from(rank_of(value)? ^ flip) << 64 | index);
    }
    ranked.sort_unstable();
    Some(())
}

/// Ranks a float other than NAN, or an integer that a float holds exactly.
fn float_rank(value: &Value) -> Option<u64> {
    let float = match value.as_number()? {
        Number::Int(integer) if integer.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => integer as f64,
        // Adding zero makes the two zeros one.
        Number::Float(float) if !float.is_nan() => float + 0.0,
        _ => return None,
    };
    Some(if float < 0.0 { !float.to_bits() } else { float.to_bits() | SIGN_BIT })
}

/// Ranks strings by their first eight bytes after the prefix that all share, and reads further only to break ties.
fn rank_strings(ranked: &mut [Ranked], values: &[Value], direction: Direction) -> Option<()> {
    let first = values.first()?.as_str()?;
    let shared = values.iter().try_fold(first.len(), |shared, value| {
        Some(first[..shared].iter().zip(value.as_str()?.iter()).take_while(|(left, right)| left == right).count())
    })?;
    rank(ranked, values, direction, |value| {
        let rest = &value.as_str()?[shared..];
        let short =
            || rest.iter().zip((0..8).rev()).fold(0, |rank, (&byte, place)| rank | u64::from(byte) << (8 * place));
        Some(rest.first_chunk().map_or_else(short, |head| u64::from_be_bytes(*head)))
    })?;
    let text = |item: &Ranked| values[item.index() as usize].as_str().map(Str::as_bytes);
    for ties in ranked.chunk_by_mut(|left, right| left.rank() == right.rank()).filter(|ties| ties.len() > 1) {
        match direction {
            Direction::Ascending => ties.sort_by(|left, right| text(left).cmp(&text(right))),
            Direction::Descending => ties.sort_by(|left, right| text(right).cmp(&text(left))),
        }
    }
    Some(())
}
