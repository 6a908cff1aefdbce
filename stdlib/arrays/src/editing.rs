//! Adding and removing elements in place.

use std::ops::Range;

use howdah_ext_api::linked::*;

use crate::copying::{Indices, append, collect, is_numbered, no_next_index, span};

howdah_ext_api::declarations!("editing");

impl Functions for Natives {
    fn array_push(cx: &mut Context, variable: &Ref, values: &[Value]) -> Result<i64> {
        let len = variable.with_array(|array| {
            values.iter().try_for_each(|value| array.push_entry().map(|slot| *slot = value.clone()))?;
            Some(array.len() as i64)
        });
        len.flatten().ok_or_else(|| no_next_index(cx))
    }

    fn array_pop(_: &mut Context, variable: &Ref) -> Result<Value> {
        Ok(variable.with_array(Array::pop).flatten().map(Value::into_unref).into())
    }

    fn array_shift(_: &mut Context, variable: &Ref) -> Result<Value> {
        Ok(variable.with_array(Array::shift).flatten().map(Value::into_unref).into())
    }

    fn array_unshift(_: &mut Context, variable: &Ref, values: &[Value]) -> Result<i64> {
        let len = variable.with_array(|array| {
            splice(array, 0..0, values.iter());
            array.len() as i64
        });
        Ok(len.unwrap_or(0))
    }

    fn array_splice(
        cx: &mut Context,
        variable: &Ref,
        offset: i64,
        length: Option<i64>,
        replacement: &Value,
    ) -> Result<Array> {
        let replacement = replacement.to_array(cx)?;
        let removed =
            variable.with_array(|array| splice(array, span(array.len(), offset, length), replacement.values()));
        Ok(removed.unwrap_or_default())
    }
}

/// Replaces a run of elements, renumbers the array and returns what was removed.
fn splice<'a>(array: &mut Array, run: Range<usize>, replacement: impl ExactSizeIterator<Item = &'a Value>) -> Array {
    let removed = collect(array, array.iter().skip(run.start).take(run.len()), Indices::Renumber);
    if is_numbered(array) {
        splice_list(array, run, replacement);
    } else {
        let mut spliced = Array::with_capacity(array.len() - run.len() + replacement.len());
        append(&mut spliced, array, array.iter().take(run.start), Indices::Renumber);
        replacement.for_each(|value| spliced.push(value.clone_element()));
        append(&mut spliced, array, array.iter().skip(run.end), Indices::Renumber);
        *array = spliced;
    }
    removed
}

/// Widens or narrows the run to fit by moving the list's tail, then overwrites it.
fn splice_list<'a>(list: &mut Array, run: Range<usize>, replacement: impl ExactSizeIterator<Item = &'a Value>) {
    let difference = replacement.len().abs_diff(run.len());
    if replacement.len() > run.len() {
        (0..difference).for_each(|_| list.push(Value::NULL));
        list.slots_mut()[run.end..].rotate_right(difference);
    } else {
        list.slots_mut()[run.end - difference..].rotate_left(difference);
        (0..difference).for_each(|_| drop(list.pop()));
    }
    list.slots_mut()[run.start..].iter_mut().zip(replacement).for_each(|(slot, value)| *slot = value.clone_element());
    list.set_cursor(0);
}
