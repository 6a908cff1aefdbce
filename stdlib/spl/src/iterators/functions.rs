//! `iterator_to_array`, `iterator_count` and `iterator_apply`.

use howdah_ext_api::linked::*;

use super::inner::Inner;

howdah_ext_api::declarations!("iterators/functions");

/// `$array[$key] = $value`, for a key of any type.
#[inline]
pub fn store(cx: &mut Context, array: &mut Array, key: &Value, value: Value) -> Result {
    if let Some(key) = Key::of(key) {
        array.set(key, value);
        return Ok(());
    }
    let converted = key.to_key(cx)?;
    let illegal =
        || cx.error("TypeError", cat!("Cannot access offset of type ", key.type_or_class_name(), " on array"));
    array.set(converted.as_ref().and_then(Key::of).ok_or_else(illegal)?, value);
    Ok(())
}

/// Visits each position until `visit` says to stop, and counts the visits. Unlike `foreach`, it fetches nothing.
fn walk(
    cx: &mut Context,
    traversable: &Object,
    mut visit: impl FnMut(&mut Context, &Inner) -> Result<bool>,
) -> Result<i64> {
    let (iterator, mut count) = (Inner::of_traversable(cx, traversable)?, 0);
    iterator.rewind(cx)?;
    while iterator.valid(cx)? {
        count += 1;
        if !visit(cx, &iterator)? {
            break;
        }
        iterator.next(cx)?;
    }
    Ok(count)
}

impl Functions for Natives {
    fn iterator_to_array(cx: &mut Context, iterator: &Value, preserve_keys: bool) -> Result<Array> {
        let Some(traversable) = iterator.as_object() else {
            let array = iterator.to_array(cx)?;
            return Ok(if preserve_keys { array } else { array.values().map(Value::clone_element).collect() });
        };
        let mut array = Array::new();
        if !preserve_keys && traversable.class_name().as_bytes() != b"Generator" {
            walk(cx, traversable, |cx, iterator| {
                array.push(iterator.current(cx)?);
                cx.reserve(1, size_of::<Value>()).map(|_| true)
            })?;
            return Ok(array);
        }
        cx.iterate(iterator, &mut |cx, key, value| {
            if preserve_keys {
                store(cx, &mut array, &key, value)?
            } else {
                array.push(value)
            }
            cx.reserve(1, size_of::<Value>()).map(|_| true)
        })?;
        Ok(array)
    }

    fn iterator_count(cx: &mut Context, iterator: &Value) -> Result<i64> {
        match iterator.as_object() {
            Some(traversable) => walk(cx, traversable, |_, _| Ok(true)),
            None => Ok(iterator.to_array(cx)?.len() as i64),
        }
    }

    fn iterator_apply(cx: &mut Context, iterator: &Object, callback: &Callable, args: Option<&Array>) -> Result<i64> {
        let arguments: Vec<_> = args.into_iter().flat_map(Array::values).cloned().collect();
        walk(cx, iterator, |cx, _| Ok(cx.call(callback, &arguments)?.to_bool()))
    }
}
