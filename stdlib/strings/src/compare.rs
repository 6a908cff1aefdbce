//! Ordering strings.

use std::cmp::Ordering;

use howdah_ext_api::linked::{Context, Result, Str, block};

use crate::byte_set::{digit_span, is_space, span};
use crate::search::position_argument;

howdah_ext_api::declarations!("compare");

impl Functions for Natives {
    fn strcmp(_: &mut Context, left: &Str, right: &Str) -> Result<i64> {
        Ok(difference(left, right, exact))
    }

    fn strncmp(cx: &mut Context, left: &Str, right: &Str, length: i64) -> Result<i64> {
        let length = length_argument(cx, 3, length)?;
        Ok(difference(prefix(left, length), prefix(right, length), exact))
    }

    fn strcasecmp(_: &mut Context, left: &Str, right: &Str) -> Result<i64> {
        Ok(difference(left, right, u8::to_ascii_lowercase))
    }

    fn strncasecmp(cx: &mut Context, left: &Str, right: &Str, length: i64) -> Result<i64> {
        let length = length_argument(cx, 3, length)?;
        Ok(difference(prefix(left, length), prefix(right, length), u8::to_ascii_lowercase))
    }

    fn substr_compare(
        cx: &mut Context,
        haystack: &Str,
        needle: &Str,
        offset: i64,
        length: Option<i64>,
        case_insensitive: bool,
    ) -> Result<i64> {
        let length = length_argument(cx, 4, length.unwrap_or(i64::MAX))?;
        if length == 0 {
            return Ok(0);
        }
        let start = position_argument(cx, 3, haystack.len(), offset.max(-(haystack.len() as i64)))?;
        let (left, right) = (prefix(&haystack[start..], length), prefix(needle, length));
        Ok(if case_insensitive {
            difference(left, right, u8::to_ascii_lowercase)
        } else {
            difference(left, right, exact)
        })
    }

    fn strnatcmp(_: &mut Context, left: &Str, right: &Str) -> Result<i64> {
        Ok(natural_order(left, right, exact) as i64)
    }

    fn strnatcasecmp(_: &mut Context, left: &Str, right: &Str) -> Result<i64> {
        Ok(natural_order(left, right, u8::to_ascii_uppercase) as i64)
    }

    fn strcoll(_: &mut Context, left: &Str, right: &Str) -> Result<i64> {
        let byte = |string: &Str, at: usize| i64::from(string.get(at).copied().unwrap_or(0));
        let at = left.iter().zip(right.iter()).take_while(|&(left, right)| left == right && *left != 0).count();
        Ok(byte(left, at) - byte(right, at))
    }
}

fn exact(byte: &u8) -> u8 {
    *byte
}

fn length_argument(cx: &mut Context, position: usize, length: i64) -> Result<usize> {
    usize::try_from(length).map_err(|_| cx.argument_error(position, "must be greater than or equal to 0"))
}

fn prefix(bytes: &[u8], length: usize) -> &[u8] {
    bytes.get(..length).unwrap_or(bytes)
}

/// The difference of the first bytes that differ, or else the order of the lengths.
#[inline]
fn difference(left: &[u8], right: &[u8], fold: impl Fn(&u8) -> u8) -> i64 {
    let blocks = left.as_chunks::<{ block::LEN }>().0.iter().zip(right.as_chunks::<{ block::LEN }>().0);
    let differs =
        |left: &[u8], right: &[u8]| left.iter().zip(right).fold(0, |bits, (l, r)| bits | (fold(l) ^ fold(r))) != 0;
    let same = block::LEN * blocks.take_while(|(left, right)| !differs(*left, *right)).count();
    let mut differences = left[same..].iter().zip(&right[same..]).map(|(l, r)| i64::from(fold(l)) - i64::from(fold(r)));
    differences.find(|&difference| difference != 0).unwrap_or(left.len().cmp(&right.len()) as i64)
}

/// Compares runs of digits by their value, and passes over white space.
pub fn natural_order(left: &[u8], right: &[u8], fold: impl Fn(&u8) -> u8) -> Ordering {
    let order_of_ends = |left: &[u8], right: &[u8]| {
        (left.is_empty() || right.is_empty()).then(|| right.is_empty().cmp(&left.is_empty()))
    };
    let (mut left, mut right) = (without_leading_zeros(left), without_leading_zeros(right));
    loop {
        if let Some(order) = order_of_ends(left, right) {
            return order;
        }
        (left, right) = (&left[span(left, is_space)..], &right[span(right, is_space)..]);
        let (left_digits, right_digits) = (digit_span(left), digit_span(right));
        if left_digits > 0 && right_digits > 0 {
            let order = number_order(&left[..left_digits], &right[..right_digits]);
            (left, right) = (&left[left_digits..], &right[right_digits..]);
            if let Some(order) = order.is_ne().then_some(order).or_else(|| order_of_ends(left, right)) {
                return order;
            }
        }
        let order = left.first().map_or(0, &fold).cmp(&right.first().map_or(0, &fold));
        if order.is_ne() {
            return order;
        }
        (left, right) = (left.get(1..).unwrap_or_default(), right.get(1..).unwrap_or_default());
    }
}

fn without_leading_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit()).count()..]
}

/// A run that starts with a zero is read as a fraction.
fn number_order(left: &[u8], right: &[u8]) -> Ordering {
    if left[0] == b'0' || right[0] == b'0' { left.cmp(right) } else { (left.len(), left).cmp(&(right.len(), right)) }
}
