//! Shuffling and sampling.

use howdah_ext_api::linked::*;

use super::source::Source;
use super::twister;

howdah_ext_api::declarations!("random/shuffling");

impl Functions for Natives {
    fn shuffle(cx: &mut Context, variable: &Ref) -> Result {
        variable.with_array(|array| shuffle_array(twister(cx), array)).unwrap_or(Ok(()))
    }

    fn str_shuffle(cx: &mut Context, string: &Str) -> Result<Str> {
        shuffled_bytes(twister(cx), string)
    }

    fn array_rand(cx: &mut Context, array: &Array, count: i64) -> Result<Value> {
        match sample_size(cx, array, count)? {
            1 => pick_key(twister(cx), array),
            count => pick_keys(twister(cx), array, count).map(Value::from),
        }
    }
}

/// Shuffles the values, and renumbers them. An empty array keeps its next index.
pub(super) fn shuffle_array(source: &mut impl Source, array: &mut Array) -> Result {
    if !array.is_empty() && (array.as_slice().is_none() || array.next_index() != Some(array.len() as i64)) {
        *array = array.values().map(Value::clone_element).collect();
    }
    array.set_cursor(0);
    source.shuffle(array.slots_mut())
}

pub(super) fn shuffled_bytes(source: &mut impl Source, string: &Str) -> Result<Str> {
    let mut bytes = StrBuf::with_capacity(string.len());
    bytes.extend(string);
    source.shuffle(&mut bytes).map(|()| bytes.finish())
}

pub(super) fn sample_size(cx: &mut Context, array: &Array, count: i64) -> Result<usize> {
    if array.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    let size = usize::try_from(count).ok().filter(|count| (1..=array.len()).contains(count));
    size.ok_or_else(|| cx.argument_error(2, "must be between 1 and the number of elements in argument #1 ($array)"))
}

/// One key of an array that is not empty.
pub(super) fn pick_key(source: &mut impl Source, array: &Array) -> Result<Value> {
    let slots = array.slots();
    if 2 * array.len() < slots.len() {
        return Ok(array.keys().nth(source.index(array.len())?).into());
    }
    // With few holes, trying positions takes constant time.
    let position = draw_until(source, slots.len(), |position| !slots[position].is_undef())?;
    Ok(array.entry_from(position as u32).map(|(_, key, _)| key).into())
}

/// Several keys, in the array's order. To pick most of them, it picks those to leave out.
pub(super) fn pick_keys(source: &mut impl Source, array: &Array, count: usize) -> Result<Array> {
    let keeps_drawn = count <= array.len() / 2;
    let mut is_drawn = vec![false; array.len()];
    for _ in 0..if keeps_drawn { count } else { array.len() - count } {
        let rank = draw_until(source, array.len(), |rank| !is_drawn[rank])?;
        is_drawn[rank] = true;
    }
    Ok(array.keys().zip(is_drawn).filter_map(|(key, is_drawn)| (is_drawn == keeps_drawn).then_some(key)).collect())
}

fn draw_until(source: &mut impl Source, len: usize, accepts: impl Fn(usize) -> bool) -> Result<usize> {
    let mut attempts = 0;
    loop {
        match source.index(len)? {
            index if accepts(index) => return Ok(index),
            _ => source.retry(&mut attempts)?,
        }
    }
}
