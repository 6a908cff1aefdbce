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

    #[inline(always)]
    fn array_pop(_: &mut Context, variable: &Ref) -> Result<Value> {
        Ok(variable.with_array(Array::pop).flatten().map(Value::into_unref).into())
    }

    fn array_shift(cx: &mut Context, variable: &Ref) -> Result<Value> {
        Ok(renumbering(cx, variable, |_| 0..1, 0, |array, _| array.shift()).flatten().map(Value::into_unref).into())
    }

    fn array_unshift(cx: &mut Context, variable: &Ref, values: &[Value]) -> Result<i64> {
        let len = renumbering(
            cx,
            variable,
            |_| 0..0,
            values.len(),
            |array, run| {
                splice(array, run, values.iter());
                array.len() as i64
            },
        );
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
        let run = |len| span(len, offset, length);
        let removed =
            renumbering(cx, variable, run, replacement.len(), |array, run| splice(array, run, replacement.values()));
        Ok(removed.unwrap_or_default())
    }
}

/// Makes a change that puts `inserted` elements in place of a run, which `run` gives from the length, and closes all
/// gaps. A loop by reference over the variable goes on with the element that it would have reached next.
#[inline]
fn renumbering<T>(
    cx: &mut Context,
    variable: &Ref,
    run: impl FnOnce(usize) -> Range<usize>,
    inserted: usize,
    change: impl FnOnce(&mut Array, Range<usize>) -> T,
) -> Option<T> {
    variable.with_array(|array| {
        let (run, is_in_loop) = (run(array.len()), array.is_pinned());
        if is_in_loop {
            cx.move_loops(variable, &|position| {
                let passed = array.slots().iter().take(position as usize).filter(|slot| !slot.is_undef()).count();
                (if passed < run.start { passed } else { passed.max(run.end) - run.len() + inserted }) as u32
            });
        }
        let result = change(array, run);
        array.set_pinned(is_in_loop);
        result
    })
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
