//! How alike two strings are.

use howdah_ext_api::linked::{Context, Ref, Result, Str};
use smallvec::SmallVec;

howdah_ext_api::declarations!("similarity");

impl Functions for Natives {
    fn levenshtein(
        _: &mut Context,
        from: &Str,
        to: &Str,
        insertion: i64,
        replacement: i64,
        deletion: i64,
    ) -> Result<i64> {
        let is_plain = [insertion, replacement, deletion] == [1; 3];
        let (short, long) = if from.len() < to.len() { (from, to) } else { (to, from) };
        if is_plain && (1..=u64::BITS as usize).contains(&short.len()) {
            return Ok(bit_parallel_distance(short, long));
        }
        let mut row: SmallVec<[i64; 64]> = (0..=to.len() as i64).map(|count| count.wrapping_mul(insertion)).collect();
        for &old in from.iter() {
            let mut diagonal = row[0];
            let mut left = diagonal.wrapping_add(deletion);
            row[0] = left;
            for (cell, &new) in row[1..].iter_mut().zip(to.iter()) {
                let replaced = diagonal.wrapping_add(if old == new { 0 } else { replacement });
                left = replaced.min(cell.wrapping_add(deletion)).min(left.wrapping_add(insertion));
                diagonal = std::mem::replace(cell, left);
            }
        }
        Ok(row[to.len()])
    }

    fn similar_text(cx: &mut Context, left: &Str, right: &Str, percent: Option<&Ref>) -> Result<i64> {
        let mut shared = 0;
        let mut pending = vec![(left.as_bytes(), right.as_bytes())];
        while let Some((left, right)) = pending.pop() {
            if let (left_at, right_at, len @ 1..) = longest_common_run(left, right) {
                shared += len;
                pending.extend([
                    (&left[..left_at], &right[..right_at]),
                    (&left[left_at + len..], &right[right_at + len..]),
                ]);
            }
        }
        if let Some(percent) = percent {
            cx.assign(percent, (shared as f64 * 200.0 / (left.len() + right.len()).max(1) as f64).into())?;
        }
        Ok(shared as i64)
    }
}

/// Myers's algorithm: a whole column of the table of distances is held as two masks, of where it rises and falls.
fn bit_parallel_distance(pattern: &[u8], text: &[u8]) -> i64 {
    let mut positions = [0u64; 256];
    pattern.iter().enumerate().for_each(|(at, &byte)| positions[usize::from(byte)] |= 1 << at);
    let last_row = 1 << (pattern.len() - 1);
    let (mut rises, mut falls, mut distance) = (u64::MAX, 0, pattern.len() as i64);
    for &byte in text {
        let equal = positions[usize::from(byte)];
        let same_as_diagonal = ((equal & rises).wrapping_add(rises) ^ rises) | equal | falls;
        let (gains, losses) = (falls | !(same_as_diagonal | rises), rises & same_as_diagonal);
        distance += i64::from(gains & last_row != 0) - i64::from(losses & last_row != 0);
        let gains = gains << 1 | 1;
        (rises, falls) = (losses << 1 | !(same_as_diagonal | gains), gains & same_as_diagonal);
    }
    distance
}

/// Where the first longest run that both have starts in each, and its length.
fn longest_common_run(left: &[u8], right: &[u8]) -> (usize, usize, usize) {
    let mut best = (0, 0, 0);
    for (left_at, &byte) in left.iter().enumerate() {
        for right_at in (0..right.len()).filter(|&at| right[at] == byte) {
            let len = left[left_at..].iter().zip(&right[right_at..]).take_while(|(left, right)| left == right).count();
            if len > best.2 {
                best = (left_at, right_at, len);
            }
        }
        if left_at + best.2 >= left.len() {
            break;
        }
    }
    best
}
