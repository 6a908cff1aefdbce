//! `SplFixedArray`, on a list that `toArray` can share.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("fixed_array");

#[derive(Clone, Default)]
pub struct FixedArray(Array);

impl NativeState for FixedArray {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.array(&self.0);
    }

    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn element(&self, key: &Value) -> Option<Value> {
        self.0.slots().get(key.as_int()? as usize).map(Value::clone_unref)
    }

    fn has_element(&self, key: &Value) -> Option<bool> {
        Some(self.0.slots().get(key.as_int()? as usize).is_some_and(|value| !value.unref().is_null()))
    }

    fn set_element(&mut self, key: &Value, value: &Value) -> Option<()> {
        self.0.slots_mut().get_mut(key.as_int()? as usize).map(|slot| drop(slot.replace(value.clone())))
    }

    fn shown_properties(&self) -> Option<Array> {
        Some(self.0.clone())
    }
}

/// A list of `size` elements, which begins with those of `old`.
fn resized(cx: &mut Context, old: &Array, size: i64) -> Result<Array> {
    let size = usize::try_from(size).map_err(|_| cx.argument_error(1, "must be greater than or equal to 0"))?;
    let bytes = cx.reserve(size, size_of::<Value>())?;
    if size > Array::MAX_LEN {
        return Err(cx.out_of_memory(bytes));
    }
    Ok(Array::from_fn(None, size, |index| old.get(index).cloned().unwrap_or(Value::NULL)))
}

#[cold]
fn convert_offset(cx: &mut Context, index: &Value) -> Result<i64> {
    if index.is_null() {
        return Err(cx.error("Error", "[] operator not supported for SplFixedArray"));
    }
    let key = index.to_key(cx)?;
    key.as_ref().and_then(Key::of).and_then(Key::as_int).ok_or_else(|| {
        cx.error("TypeError", cat!("Cannot access offset of type ", index.type_or_class_name(), " on SplFixedArray"))
    })
}

/// Where an offset's element is, if it is in range.
#[inline]
fn find(cx: &mut Context, this: This<'_, FixedArray>, index: &Value) -> Result<Option<usize>> {
    let offset = index.as_int().map_or_else(|| convert_offset(cx, index), Ok)?;
    Ok(Some(offset as usize).filter(|&offset| offset < this.get().0.len()))
}

#[inline]
fn locate(cx: &mut Context, this: This<'_, FixedArray>, index: &Value) -> Result<usize> {
    find(cx, this, index)?.ok_or_else(|| cx.error("OutOfBoundsException", "Index invalid or out of range"))
}

impl SplFixedArrayMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, FixedArray>, size: i64) -> Result {
        if this.get().0.is_empty() { Self::set_size(cx, this, size) } else { Ok(()) }
    }

    fn wakeup(_: &mut Context, this: This<'_, FixedArray>) -> Result {
        if this.get().0.is_empty() {
            let properties = this.object().replace_dynamic_properties(None).unwrap_or_default();
            this.get_mut().0 = properties.values().map(Value::clone_unref).collect();
        }
        Ok(())
    }

    fn serialize(cx: &mut Context, this: This<'_, FixedArray>) -> Result<Array> {
        let mut data = this.get().0.clone();
        cx.stored_properties(this.object()).iter().for_each(|(name, value)| data.set(name, value.clone()));
        Ok(data)
    }

    fn unserialize(cx: &mut Context, this: This<'_, FixedArray>, data: &Array) -> Result {
        if !this.get().0.is_empty() {
            return Ok(());
        }
        for (key, value) in data {
            match key {
                Key::Int(_) => this.get_mut().0.push(value.clone_unref()),
                name => cx.restore_property(this.object(), &name.to_str(), value.clone_element())?,
            }
        }
        Ok(())
    }

    fn count(_: &mut Context, this: This<'_, FixedArray>) -> Result<i64> {
        Ok(this.get().0.len() as i64)
    }

    fn to_array(_: &mut Context, this: This<'_, FixedArray>) -> Result<Array> {
        Ok(this.get().0.clone())
    }

    fn from_array(cx: &mut Context, array: &Array, preserve_keys: bool) -> Result<Object> {
        let mut elements: Array = array.values().map(Value::clone_unref).collect();
        if preserve_keys && !array.is_list() {
            let size = array.keys().try_fold(0, |size: i64, key| {
                let index =
                    key.as_int().filter(|&index| index >= 0).ok_or("array must contain only positive integer keys")?;
                index.checked_add(1).map(|end| size.max(end)).ok_or("integer overflow detected")
            });
            let size = size.map_err(|problem| cx.error("InvalidArgumentException", problem))?;
            elements = resized(cx, &Array::new(), size)?;
            array.iter().for_each(|(key, value)| elements.set(key, value.clone_unref()));
        }
        let object = cx.construct("SplFixedArray", &[])?;
        object.state().map(|state| state.replace(FixedArray(elements)));
        Ok(object)
    }

    fn set_size(cx: &mut Context, this: This<'_, FixedArray>, size: i64) -> Result {
        let old = this.get().0.clone();
        let elements = resized(cx, &old, size)?;
        this.get_mut().0 = elements;
        Ok(())
    }

    fn offset_exists(cx: &mut Context, this: This<'_, FixedArray>, index: &Value) -> Result<bool> {
        Ok(find(cx, this, index)?.is_some_and(|index| !this.get().0.slots()[index].unref().is_null()))
    }

    fn offset_get(cx: &mut Context, this: This<'_, FixedArray>, index: &Value) -> Result<Value> {
        let index = locate(cx, this, index)?;
        Ok(this.get().0.slots()[index].clone_unref())
    }

    fn offset_set(cx: &mut Context, this: This<'_, FixedArray>, index: &Value, value: &Value) -> Result {
        let index = locate(cx, this, index)?;
        this.get_mut().0.slots_mut()[index] = value.clone();
        Ok(())
    }

    fn offset_unset(cx: &mut Context, this: This<'_, FixedArray>, index: &Value) -> Result {
        let index = locate(cx, this, index)?;
        this.get_mut().0.slots_mut()[index] = Value::NULL;
        Ok(())
    }
}
