//! Making arrays out of keys and values.

use std::iter;

use howdah_ext_api::linked::*;

use crate::copying::{Indices, append, key_of, no_next_index, reserve};
use crate::range;

howdah_ext_api::declarations!("creation");

const MAX_COLUMNS: usize = 32;

impl Functions for Natives {
    fn range(cx: &mut Context, start: &Value, end: &Value, step: &Value) -> Result<Array> {
        match (start.as_int(), end.as_int(), step.as_int()) {
            (Some(start), Some(end), Some(1)) => range::integers(cx, start, end, 1, Value::int),
            _ => range::range(cx, start, end, step),
        }
    }

    fn array_fill(cx: &mut Context, start: i64, count: i64, value: &Value) -> Result<Array> {
        let len = usize::try_from(count).map_err(|_| cx.argument_error(2, "must be greater than or equal to 0"))?;
        if len >= Array::MAX_LEN {
            return Err(cx.argument_error(2, "is too large"));
        }
        if len == 0 {
            return Ok(Array::new());
        }
        let last = start.checked_add(count - 1).ok_or_else(|| no_next_index(cx))?;
        reserve(cx, len)?;
        if start == 0 {
            return Ok(Array::from_fn(None, len, |_| value.clone()));
        }
        // With room for the holes before a small start, the array is stored as a list.
        let holes = usize::try_from(start).ok().filter(|&start| start < len).unwrap_or(0);
        let mut array = Array::with_capacity(holes + len);
        (start..=last).for_each(|index| array.set(index, value));
        Ok(array)
    }

    fn array_fill_keys(cx: &mut Context, keys: &Array, value: &Value) -> Result<Array> {
        with_keys(cx, keys, iter::repeat_with(|| value.clone()))
    }

    fn array_combine(cx: &mut Context, keys: &Array, values: &Array) -> Result<Array> {
        if keys.len() != values.len() {
            return Err(cx.argument_error(1, "and argument #2 ($values) must have the same number of elements"));
        }
        if let (Some(names), Some(values)) = (keys.as_slice(), values.as_slice())
            && names.len() <= MAX_COLUMNS
            && names.iter().all(|name| name.as_str().is_some())
        {
            // These are most often the columns of a table, whose rows can share them.
            let mut row = Array::with_capacity(names.len());
            names.iter().zip(values).for_each(|(name, value)| *row.data_field(key_of(name)) = value.clone_element());
            return Ok(row);
        }
        with_keys(cx, keys, values.values().map(Value::clone_element))
    }

    fn array_pad(cx: &mut Context, array: &Array, length: i64, value: &Value) -> Result<Array> {
        let len = length.unsigned_abs() as usize;
        if len > Array::MAX_LEN {
            return Err(cx.argument_error(2, "must not exceed the maximum allowed array size"));
        }
        if len <= array.len() {
            return Ok(array.clone());
        }
        reserve(cx, len)?;
        let (before, after) = if length < 0 { (len - array.len(), 0) } else { (0, len - array.len()) };
        let mut padded = Array::with_capacity(len);
        (0..before).for_each(|_| padded.push(value));
        append(&mut padded, array, array.iter(), Indices::Renumber);
        (0..after).for_each(|_| padded.push(value));
        Ok(padded)
    }
}

/// Pairs values with keys. A key that is not an integer is converted to a string.
#[inline(always)]
fn with_keys(cx: &mut Context, keys: &Array, mut values: impl Iterator<Item = Value>) -> Result<Array> {
    let mut array = Array::for_keys_like(keys.slots().first().and_then(Key::of), keys.len());
    let plain = keys.as_slice().unwrap_or_default().iter().map_while(Key::of);
    let mut count = 0;
    array.set_all(plain.zip(values.by_ref()).inspect(|_| count += 1));
    if count == keys.len() {
        return Ok(array);
    }
    for (key, value) in keys.values().skip(count).zip(values) {
        match Key::of(key) {
            Some(key) => array.set(key, value),
            None => array.set(&key.to_str(cx)?, value),
        }
    }
    Ok(array)
}
