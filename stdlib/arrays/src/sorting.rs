//! The sorts. All are stable. Each works out an order first, and changes its array only if that succeeds.

mod comparison;
pub(crate) mod hybrid;
mod multisort;
mod unobserved;

use std::borrow::Cow;
use std::convert::Infallible;

use Direction::{Ascending, Descending};
pub(crate) use comparison::{Comparison, Direction};
use howdah_ext_api::linked::*;

use crate::copying::{Positions, array_in, list_from};

howdah_ext_api::declarations!("sorting");

impl Functions for Natives {
    fn sort(cx: &mut Context, variable: &Ref, flags: i64) -> Result {
        sort_values(cx, variable, Comparison::of(flags), Ascending)
    }

    fn rsort(cx: &mut Context, variable: &Ref, flags: i64) -> Result {
        sort_values(cx, variable, Comparison::of(flags), Descending)
    }

    fn usort(cx: &mut Context, variable: &Ref, callback: &Callable) -> Result {
        sort_values(cx, variable, Comparison::Callback(callback.clone()), Ascending)
    }

    fn asort(cx: &mut Context, variable: &Ref, flags: i64) -> Result {
        sort_entries(cx, variable, Array::clone, Comparison::of(flags), Ascending)
    }

    fn arsort(cx: &mut Context, variable: &Ref, flags: i64) -> Result {
        sort_entries(cx, variable, Array::clone, Comparison::of(flags), Descending)
    }

    fn uasort(cx: &mut Context, variable: &Ref, callback: &Callable) -> Result {
        sort_entries(cx, variable, Array::clone, Comparison::Callback(callback.clone()), Ascending)
    }

    fn ksort(cx: &mut Context, variable: &Ref, flags: i64) -> Result {
        sort_entries(cx, variable, Array::key_list, Comparison::of(flags), Ascending)
    }

    fn krsort(cx: &mut Context, variable: &Ref, flags: i64) -> Result {
        sort_entries(cx, variable, Array::key_list, Comparison::of(flags), Descending)
    }

    fn uksort(cx: &mut Context, variable: &Ref, callback: &Callable) -> Result {
        sort_entries(cx, variable, Array::key_list, Comparison::Callback(callback.clone()), Ascending)
    }

    fn natsort(cx: &mut Context, variable: &Ref) -> Result {
        sort_entries(cx, variable, Array::clone, Comparison::Natural, Ascending)
    }

    fn natcasesort(cx: &mut Context, variable: &Ref) -> Result {
        sort_entries(cx, variable, Array::clone, Comparison::NaturalIgnoringCase, Ascending)
    }

    fn array_multisort(cx: &mut Context, first: &Value, rest: &[Value]) -> Result {
        multisort::multisort(cx, std::iter::once(first).chain(rest))
    }
}

/// An array's values, with no holes among them.
pub(crate) fn dense_values(array: &Array) -> Cow<'_, [Value]> {
    match array.slots() {
        slots if slots.len() == array.len() => Cow::Borrowed(slots),
        _ => array.values().map(Value::clone_element).collect(),
    }
}

/// Sorts by value, and renumbers. An empty array keeps its next index.
fn sort_values(cx: &mut Context, variable: &Ref, comparison: Comparison, direction: Direction) -> Result {
    let array = array_in(variable);
    if array.is_empty() {
        return Ok(());
    }
    let values = dense_values(&array);
    if let Some(sorted) = unobserved::sorted_integers(&values, &comparison, direction) {
        return cx.assign_sorted(variable, sorted);
    }
    let (order, outcome) = sorted_order(cx, &values, &comparison, direction);
    let sorted = list_from(order.len(), order.iter().map(|&rank| values[rank as usize].clone_element()));
    cx.assign_sorted(variable, sorted).and(outcome)
}

/// Sorts by the values that `subjects` gives, and keeps the keys.
fn sort_entries(
    cx: &mut Context,
    variable: &Ref,
    subjects: fn(&Array) -> Array,
    comparison: Comparison,
    direction: Direction,
) -> Result {
    let mut array = array_in(variable);
    let (order, outcome) = sorted_order(cx, &dense_values(&subjects(&array)), &comparison, direction);
    if order.is_sorted() {
        array.set_cursor(0);
    } else {
        array = array.reordered(&order);
    }
    cx.assign_sorted(variable, array).and(outcome)
}

/// The indices of the values, in sorted order. Once a comparison has thrown, PHP goes on as if all the rest were ties.
pub(crate) fn sorted_order(
    cx: &mut Context,
    values: &[Value],
    comparison: &Comparison,
    direction: Direction,
) -> (Positions, Result) {
    if let Some(order) = unobserved::sorted_order(values, comparison, direction) {
        return (order, Ok(()));
    }
    let mut has_warned = false;
    stable_order(values.len(), |left, right| match comparison {
        Comparison::Callback(callback) => ask(cx, callback, &values[left], &values[right], &mut has_warned),
        _ => Ok(comparison.compare(cx, &values[left], &values[right])? * direction as i32),
    })
}

/// Sorts the indices below `len`. Those that compare as equal stay in order.
#[inline]
fn stable_order(len: usize, mut compare: impl FnMut(usize, usize) -> Result<i32>) -> (Positions, Result) {
    let (mut order, mut outcome): (Positions, Result) = ((0..len as u32).collect(), Ok(()));
    let Ok(()) = hybrid::sort(&mut order, &mut |left, right| {
        let order = if outcome.is_ok() { compare(left as usize, right as usize) } else { Ok(0) };
        let order = order.unwrap_or_else(|throw| {
            outcome = Err(throw);
            0
        });
        Ok::<_, Infallible>(order > 0 || (order == 0 && left > right))
    });
    (order, outcome)
}

/// Calls a script's comparison. One that answers only "is it greater?" is asked both ways round.
#[inline]
fn ask(cx: &mut Context, callback: &Callable, left: &Value, right: &Value, has_warned: &mut bool) -> Result<i32> {
    let answer = cx.call(callback, &[left.clone_element(), right.clone_element()])?;
    let Some(is_greater) = answer.as_bool() else { return Ok(answer.to_int(cx)?.signum() as i32) };
    if !std::mem::replace(has_warned, true) {
        let advice = "return an integer less than, equal to, or greater than zero";
        cx.report(Level::DEPRECATED, cat!("Returning bool from comparison function is deprecated, ", advice))?;
    }
    Ok(if is_greater { 1 } else { -comparison::call(cx, callback, right, left)? })
}
