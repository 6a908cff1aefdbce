//! Differences, intersections and unique values.

mod sorted;
mod text_set;

use Criterion::{ByCallback, Ignored, Native};
use Operation::{Difference, Intersection};
use howdah_ext_api::linked::*;
use text_set::TextSet;

use crate::copying::{arrays_in, duplicate, filter};
use crate::sorting::{Comparison, Direction, dense_values, sorted_order};

howdah_ext_api::declarations!("sets");

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Difference,
    Intersection,
}

impl Operation {
    /// Whether an element stays, going by whether each of the others has it. Asks no more of them than it must.
    #[inline(always)]
    fn keeps<T>(self, others: impl IntoIterator<Item = T>, mut has: impl FnMut(T) -> Result<bool>) -> Result<bool> {
        for other in others {
            if has(other)? != (self == Intersection) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn keeps_value(self, cx: &mut Context, value: &Value, others: &[TextSet]) -> Result<bool> {
        text_set::with_key(
            cx,
            value,
            #[inline(always)]
            |key| {
                self.keeps(
                    others,
                    #[inline(always)]
                    |set| Ok(set.contains(key)),
                )
            },
        )?
    }
}

/// How keys or values are matched. Natively, values match as strings.
#[derive(Clone, Copy, PartialEq)]
enum Criterion {
    Ignored,
    Native,
    ByCallback,
}

struct Criteria {
    keys: Criterion,
    values: Criterion,
}

impl Functions for Natives {
    fn array_unique(cx: &mut Context, array: &Array, flags: i64) -> Result<Array> {
        if array.len() <= 1 {
            return Ok(array.clone());
        }
        match Comparison::of(flags) {
            Comparison::Text => {
                let mut seen = TextSet::with_capacity(array.len());
                filter(
                    array,
                    #[inline(always)]
                    |_, value| seen.insert(cx, value),
                )
            }
            comparison => unique_by_sorting(cx, array, comparison),
        }
    }

    fn array_diff(cx: &mut Context, array: &Array, others: &[Value]) -> Result<Array> {
        if array.is_empty() {
            return Ok(Array::new());
        }
        let sets = text_sets(cx, others)?;
        if sets.is_empty() {
            return Ok(array.clone());
        }
        let kept = filter(
            array,
            #[inline(always)]
            |_, value| Difference.keeps_value(cx, value, &sets),
        )?;
        Ok(if array.len() == 1 && kept.len() == 1 { array.clone() } else { kept })
    }

    fn array_diff_key(_: &mut Context, array: &Array, others: &[Value]) -> Result<Array> {
        by_key(Difference, array, others, |_, _| Ok(true))
    }

    fn array_diff_assoc(cx: &mut Context, array: &Array, others: &[Value]) -> Result<Array> {
        by_key(Difference, array, others, |own, other| Ok(own.to_str(cx)? == other.to_str(cx)?))
    }

    fn array_intersect(cx: &mut Context, array: &Array, others: &[Value]) -> Result<Array> {
        let mut is_kept = vec![false; array.len()];
        // Values are converted to strings only if there is something to compare them with.
        if !array.is_empty() && !arrays_in(others).any(Array::is_empty) {
            let sets = text_sets(cx, others)?;
            for (is_kept, value) in is_kept.iter_mut().zip(array.values()) {
                *is_kept = sets.is_empty() || Intersection.keeps_value(cx, value, &sets)?;
            }
        }
        Ok(retained(array, &is_kept))
    }

    fn array_intersect_key(_: &mut Context, array: &Array, others: &[Value]) -> Result<Array> {
        by_key(Intersection, array, others, |_, _| Ok(true))
    }

    fn array_intersect_assoc(cx: &mut Context, array: &Array, others: &[Value]) -> Result<Array> {
        by_key(Intersection, array, others, |own, other| Ok(own.to_str(cx)? == other.to_str(cx)?))
    }

    fn array_udiff(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Difference, array, rest, Criteria { keys: Ignored, values: ByCallback })
    }

    fn array_udiff_assoc(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Difference, array, rest, Criteria { keys: Native, values: ByCallback })
    }

    fn array_udiff_uassoc(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Difference, array, rest, Criteria { keys: ByCallback, values: ByCallback })
    }

    fn array_diff_ukey(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Difference, array, rest, Criteria { keys: ByCallback, values: Ignored })
    }

    fn array_diff_uassoc(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Difference, array, rest, Criteria { keys: ByCallback, values: Native })
    }

    fn array_uintersect(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Intersection, array, rest, Criteria { keys: Ignored, values: ByCallback })
    }

    fn array_uintersect_assoc(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Intersection, array, rest, Criteria { keys: Native, values: ByCallback })
    }

    fn array_uintersect_uassoc(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Intersection, array, rest, Criteria { keys: ByCallback, values: ByCallback })
    }

    fn array_intersect_ukey(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Intersection, array, rest, Criteria { keys: ByCallback, values: Ignored })
    }

    fn array_intersect_uassoc(cx: &mut Context, array: &Array, rest: &[Value]) -> Result<Array> {
        with_callbacks(cx, Intersection, array, rest, Criteria { keys: ByCallback, values: Native })
    }
}

/// The values of each array that has any.
fn text_sets(cx: &mut Context, arrays: &[Value]) -> Result<smallvec::SmallVec<[TextSet; 2]>> {
    arrays_in(arrays).filter(|array| !array.is_empty()).map(|array| TextSet::of(cx, array)).collect()
}

/// Matches elements that have the same key, and whose values `agree`.
#[inline]
fn by_key(
    operation: Operation,
    array: &Array,
    others: &[Value],
    mut agree: impl FnMut(&Value, &Value) -> Result<bool>,
) -> Result<Array> {
    filter(
        array,
        #[inline(always)]
        |key, own| {
            operation.keeps(
                arrays_in(others),
                #[inline(always)]
                |other| other.get(key).map_or(Ok(false), |other| agree(own, other)),
            )
        },
    )
}

/// Splits `rest` into arrays and the one or two callbacks that end it: the values' first, then the keys'.
fn with_callbacks(
    cx: &mut Context,
    operation: Operation,
    array: &Array,
    rest: &[Value],
    criteria: Criteria,
) -> Result<Array> {
    let wanted = usize::from(criteria.keys == ByCallback) + usize::from(criteria.values == ByCallback);
    let Some(others) = rest.len().checked_sub(wanted).map(|count| &rest[..count]) else {
        let message =
            cat!(cx.function_name(), "() expects at least ", wanted + 1, " arguments, ", rest.len() + 1, " given");
        return Err(cx.error("ArgumentCountError", message));
    };
    let mut comparison = |criterion, index: usize| match criterion {
        Ignored => Ok(None),
        Native => Ok(Some(Comparison::Text)),
        ByCallback => {
            cx.callable_argument(index + 2, &rest[index], false).map(|callback| Some(Comparison::Callback(callback)))
        }
    };
    let (values, keys) = (comparison(criteria.values, others.len())?, comparison(criteria.keys, rest.len() - 1)?);
    if let Some(index) = others.iter().position(|other| other.tag() != Tag::Array) {
        return Err(cx.argument_type_error(index + 2, "array", &others[index]));
    }
    match (keys, values) {
        (Some(keys @ Comparison::Callback(_)), values) => {
            sorted::by_key(cx, operation, array, others, &keys, values.as_ref())
        }
        (Some(_), Some(values)) => {
            by_key(operation, array, others, |own, other| Ok(values.compare(cx, own, other)? == 0))
        }
        (_, values) => sorted::by_value(cx, operation, array, others, &values.unwrap_or(Comparison::Text)),
    }
}

/// Loose equality cannot be hashed, so equal values are found next to each other in sorted order.
fn unique_by_sorting(cx: &mut Context, array: &Array, comparison: Comparison) -> Result<Array> {
    let values = dense_values(array);
    let (order, outcome) = sorted_order(cx, &values, &comparison, Direction::Ascending);
    outcome?;
    let (mut is_kept, mut last) = (vec![true; values.len()], order[0] as usize);
    for rank in order[1..].iter().map(|&rank| rank as usize) {
        if comparison.compare(cx, &values[last], &values[rank])? == 0 {
            is_kept[last.max(rank)] = false;
            last = last.min(rank);
        } else {
            last = rank;
        }
    }
    Ok(retained(array, &is_kept))
}

/// The array without some of its elements, but with the same next index.
fn retained(array: &Array, is_kept: &[bool]) -> Array {
    let mut kept = duplicate(array);
    array.keys().zip(is_kept).filter(|(_, is_kept)| !**is_kept).for_each(|(key, _)| drop(kept.remove(key)));
    kept
}
