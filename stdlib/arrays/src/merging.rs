//! Laying arrays over one another.

use howdah_ext_api::linked::*;

use crate::copying::{Indices, append, arrays_in, collect, duplicate, is_numbered, push, reserve, rewound, slot_like};

howdah_ext_api::declarations!("merging");

impl Functions for Natives {
    fn array_merge(cx: &mut Context, arrays: &[Value]) -> Result<Array> {
        if let Some(array) = merged_with_nothing(arrays) {
            return Ok(array.clone());
        }
        let mut arrays = arrays_in(arrays).filter(|array| !array.is_empty());
        let len = arrays.clone().map(Array::len).sum();
        let Some(first) = arrays.clone().next() else { return Ok(Array::new()) };
        if first.len() == len && (is_numbered(first) || first.shape().is_some()) {
            return Ok(rewound(first));
        }
        reserve(cx, len)?;
        if arrays.clone().all(|array| array.as_slice().is_some()) {
            let (mut merged, mut rest) = (arrays.map(Array::slots), [].iter());
            return Ok(Array::from_fn(None, len, |_| {
                if rest.len() == 0 {
                    rest = merged.next().unwrap_or_default().iter();
                }
                rest.next().map_or(Value::NULL, Value::clone_element)
            }));
        }
        // Copying a table whole is cheaper than adding its keys one by one.
        let mut merged = if first.shape().is_some() || (first.next_index() == Some(0) && has_only_names(first)) {
            arrays.next();
            first.with_room(len - first.len())
        } else {
            Array::with_capacity(len)
        };
        merged.set_cursor(0);
        merged.set_pinned(false);
        arrays.for_each(|array| append(&mut merged, array, array.iter(), Indices::Renumber));
        Ok(merged)
    }

    fn array_merge_recursive(cx: &mut Context, arrays: &[Value]) -> Result<Array> {
        if let Some(array) = merged_with_nothing(arrays) {
            return Ok(array.clone());
        }
        let mut arrays = arrays_in(arrays);
        let mut merged = arrays.next().map(|first| collect(first, first.iter(), Indices::Renumber)).unwrap_or_default();
        arrays.try_for_each(|array| Descent::default().merge(cx, &mut merged, array))?;
        Ok(merged)
    }

    fn array_replace(_: &mut Context, array: &Array, replacements: &[Value]) -> Result<Array> {
        let Some(additional) = arrays_in(replacements).map(Array::len).max().filter(|&len| len > 0) else {
            return Ok(duplicate(array));
        };
        let mut replaced = array.with_room(additional);
        arrays_in(replacements).for_each(|source| append(&mut replaced, source, source.iter(), Indices::Keep));
        Ok(replaced)
    }

    fn array_replace_recursive(cx: &mut Context, array: &Array, replacements: &[Value]) -> Result<Array> {
        let mut replaced = duplicate(array);
        arrays_in(replacements).try_for_each(|source| Descent::default().replace(cx, &mut replaced, source))?;
        Ok(replaced)
    }
}

/// Of two arrays of which one is empty, PHP gives the other as it is, with its pointer and its next index, unless there
/// are keys to renumber.
#[inline]
fn merged_with_nothing(arrays: &[Value]) -> Option<&Array> {
    let [first, second] = arrays else { return None };
    let other = match (first.as_array()?, second.as_array()?) {
        (empty, other) | (other, empty) if empty.is_empty() => other,
        _ => return None,
    };
    (other.as_slice().is_some() || has_only_names(other)).then_some(other)
}

fn has_only_names(array: &Array) -> bool {
    array.has_only_names() || array.keys().all(|key| key.as_int().is_none())
}

/// The addresses of the references that a recursive function has gone through in its source.
#[derive(Default)]
struct Descent(Vec<usize>);

impl Descent {
    #[inline]
    fn enter(
        &mut self,
        cx: &mut Context,
        source: &Value,
        body: impl FnOnce(&mut Self, &mut Context) -> Result,
    ) -> Result {
        cx.check_stack()?;
        let (depth, address) = (self.0.len(), source.as_reference().map(Ref::address));
        if address.is_some_and(|address| self.0.contains(&address)) {
            return Err(cx.error("Error", "Recursion detected"));
        }
        self.0.extend(address);
        body(self, cx)?;
        self.0.truncate(depth);
        Ok(())
    }

    fn merge(&mut self, cx: &mut Context, target: &mut Array, source: &Array) -> Result {
        for (key, value) in source {
            if key.as_int().is_some() {
                push(cx, target, value.clone_element())?;
            } else if let Some(slot) = target.get_mut(key) {
                let old = slot.take().into_unref();
                let mut inner = if old.is_null() { Array::from_iter([Value::NULL]) } else { old.to_array(cx)? };
                drop(old);
                if matches!(value.unref().tag(), Tag::Array | Tag::Object) {
                    let addition = value.to_array(cx)?;
                    self.enter(cx, value, |this, cx| this.merge(cx, &mut inner, &addition))?;
                } else {
                    push(cx, &mut inner, value.clone_unref())?;
                }
                *slot = inner.into();
            } else {
                *slot_like(target, source, key) = value.clone_element();
            }
        }
        Ok(())
    }

    fn replace(&mut self, cx: &mut Context, target: &mut Array, source: &Array) -> Result {
        for (key, value) in source {
            let slot = slot_like(target, source, key);
            *slot = match (value.unref().as_array(), slot.take().into_unref().into_array()) {
                (Some(replacement), Some(mut inner)) => {
                    self.enter(cx, value, |this, cx| this.replace(cx, &mut inner, replacement))?;
                    inner.into()
                }
                _ => value.clone_element(),
            };
        }
        Ok(())
    }
}
