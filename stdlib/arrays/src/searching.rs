//! Finding keys and values.

use howdah_ext_api::linked::*;

use crate::copying::{key_of, offset};

howdah_ext_api::declarations!("searching");

impl Functions for Natives {
    fn in_array(cx: &mut Context, needle: &Value, haystack: &Array, is_strict: bool) -> Result<bool> {
        Ok(find(cx, needle, haystack.slots(), is_strict)?.is_some())
    }

    fn array_search(cx: &mut Context, needle: &Value, haystack: &Array, is_strict: bool) -> Result<Value> {
        Ok(find(cx, needle, haystack.slots(), is_strict)?.map_or(Value::FALSE, |position| key_at(haystack, position)))
    }

    fn array_keys(cx: &mut Context, array: &Array, needle: Option<&Value>, is_strict: bool) -> Result<Array> {
        if array.is_empty() {
            return Ok(array.clone());
        }
        let Some(needle) = needle else { return Ok(array.key_list()) };
        let (mut keys, mut start) = (Array::new(), 0);
        while let Some(distance) = find(cx, needle, &array.slots()[start..], is_strict)? {
            keys.push(key_at(array, start + distance));
            start += distance + 1;
        }
        Ok(keys)
    }

    #[inline(always)]
    fn array_key_exists(cx: &mut Context, key: &Value, array: &Array) -> Result<bool> {
        Ok(match Key::of(key) {
            Some(key) => array.contains_key(key),
            None if key.is_null() => {
                let message = b"Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead";
                cx.raise(Level::DEPRECATED, message)?;
                array.contains_key("")
            }
            None => array.contains_key(key_of(&offset(cx, key)?)),
        })
    }

    fn array_key_first(_: &mut Context, array: &Array) -> Result<Value> {
        Ok(array.keys().next().into())
    }

    fn array_key_last(_: &mut Context, array: &Array) -> Result<Value> {
        Ok(array.keys().next_back().into())
    }

    fn array_first(_: &mut Context, array: &Array) -> Result<Value> {
        Ok(array.values().next().map(Value::clone_unref).into())
    }

    fn array_last(_: &mut Context, array: &Array) -> Result<Value> {
        Ok(array.values().next_back().map(Value::clone_unref).into())
    }

    fn array_is_list(_: &mut Context, array: &Array) -> Result<bool> {
        Ok(array.is_list())
    }
}

fn key_at(array: &Array, position: usize) -> Value {
    array.entry_from(position as u32).map(|(_, key, _)| key).into()
}

/// The first slot that holds the needle.
#[inline]
fn find(cx: &mut Context, needle: &Value, slots: &[Value], is_strict: bool) -> Result<Option<usize>> {
    let mut matches = |value: &Value| match value.is_undef() {
        true => Ok(false),
        false if is_strict => needle.identical(value, cx),
        false => needle.equals(value, cx),
    };
    // A value of the needle's own type is compared inline.
    match needle.view() {
        View::Int(needle) => {
            scan(slots, |value| value.as_int().map_or_else(|| matches(value), |value| Ok(value == needle)))
        }
        View::Str(needle) if is_strict || number::parse_numeric(needle).is_none() => {
            scan(slots, |value| value.as_str().map_or_else(|| matches(value), |value| Ok(value == needle)))
        }
        _ => scan(slots, matches),
    }
}

#[inline(always)]
fn scan(slots: &[Value], mut matches: impl FnMut(&Value) -> Result<bool>) -> Result<Option<usize>> {
    for (position, value) in slots.iter().enumerate() {
        if matches(value)? {
            return Ok(Some(position));
        }
    }
    Ok(None)
}
