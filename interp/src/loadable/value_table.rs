//! The host's functions on strings, arrays and objects.

use std::convert::Infallible;

use howdah_ext_api::abi::{self, Bytes, Foreign, RSlice, RSliceMut, Scalar, ValueTable, WithMetadata};
use howdah_ext_api::linked::{Array, Key, Object, Str, Value, heap};

use super::edge::{borrow, borrow_parts, export, import, store, trace};
use super::registry::ForeignState;

pub(super) static TABLE: WithMetadata<ValueTable> = WithMetadata::new(ValueTable {
    share,
    release,
    unref,
    to_bool,
    trace,
    string_new,
    string_bytes,
    array_new,
    array_length,
    array_get,
    array_set,
    array_remove,
    array_append,
    array_read,
    object_id,
    object_class_name,
    object_state,
    object_with_id,
    array_set_field,
    array_of_scalars,
});

extern "C" fn share(value: &abi::Value) -> abi::Value {
    export(&*borrow(value))
}

extern "C" fn release(value: abi::Value) {
    import(value);
}

extern "C" fn unref(value: &abi::Value) -> abi::Value {
    export(borrow(value).clone_unref())
}

extern "C" fn to_bool(value: &abi::Value) -> bool {
    borrow(value).to_bool()
}

extern "C" fn string_new(bytes: Bytes<'_>) -> abi::Value {
    export(bytes.as_slice())
}

extern "C" fn string_bytes(string: &abi::Value) -> Bytes<'_> {
    let bytes = std::ptr::from_ref(borrow(string).as_str().map_or(&[][..], Str::as_bytes));
    // SAFETY: the bytes are in the string's block, which the extension's count keeps alive and unchanged.
    unsafe { &*bytes }.into()
}

fn key(key: abi::Key<'_>) -> Key<'_> {
    match key {
        abi::Key::Int(index) => index.into(),
        abi::Key::Bytes(bytes) => bytes.as_slice().into(),
    }
}

/// Takes the value out of an extension's variable, and leaves null.
fn take(variable: &mut abi::Value) -> Value {
    import(variable.take())
}

fn change_array<T>(variable: &mut abi::Value, change: impl FnOnce(&mut Array) -> T) -> T {
    let mut array = take(variable).into_array().unwrap_or_default();
    let result = change(&mut array);
    store(variable, array);
    result
}

extern "C" fn array_new() -> abi::Value {
    export(Array::new())
}

extern "C" fn array_length(array: &abi::Value) -> usize {
    borrow(array).as_array().map_or(0, Array::len)
}

extern "C" fn array_get(array: &abi::Value, at: abi::Key<'_>) -> abi::Value {
    export(borrow(array).as_array().and_then(|array| array.get(key(at))).map_or(Value::UNDEF, Value::clone_unref))
}

extern "C" fn array_set(array: &mut abi::Value, at: abi::Key<'_>, value: abi::Value) {
    change_array(array, |array| array.set(key(at), import(value)));
}

extern "C" fn array_set_field(array: &mut abi::Value, at: abi::Key<'_>, value: abi::Value) {
    change_array(array, |array| array.data_field(key(at)).replace(import(value)));
}

extern "C" fn array_of_scalars(layout: &abi::Value, scalars: RSlice<'_, Scalar<'_>>) -> abi::Value {
    let make = |scalar: &Scalar<'_>| match *scalar {
        Scalar::Null => Value::NULL,
        Scalar::Bool(flag) => flag.into(),
        Scalar::Int(number) => number.into(),
        Scalar::Float(number) => number.into(),
        Scalar::Bytes(bytes) => bytes.as_slice().into(),
    };
    let pick = |index: &Value| index.as_int().and_then(|index| scalars.get(index as usize)).map_or(Value::NULL, make);
    let Ok(array) = match borrow(layout).as_array() {
        Some(layout) => layout.try_map(|index| Ok::<_, Infallible>(pick(index))),
        None => Ok(scalars.iter().map(make).collect()),
    };
    export(array)
}

extern "C" fn array_remove(array: &mut abi::Value, at: abi::Key<'_>) -> abi::Value {
    export(change_array(array, |array| array.remove(key(at))).map_or(Value::UNDEF, Value::into_unref))
}

extern "C" fn array_append(array: &mut abi::Value, mut values: RSliceMut<'_, abi::Value>) {
    change_array(array, |array| values.iter_mut().for_each(|value| array.push(take(value))));
}

extern "C" fn array_read(array: &abi::Value, position: &mut u64, mut entries: RSliceMut<'_, [abi::Value; 2]>) -> usize {
    let array = borrow(array);
    let mut count = 0;
    while let Some([key_slot, value_slot]) = entries.get_mut(count)
        && let Some((found, key, value)) = array.as_array().and_then(|array| array.entry_from(*position as u32))
    {
        store(key_slot, key);
        store(value_slot, value.clone_unref());
        *position = u64::from(found) + 1;
        count += 1;
    }
    count
}

extern "C" fn object_id(object: &abi::Value) -> u32 {
    borrow(object).as_object().map_or(0, Object::id)
}

extern "C" fn object_with_id(id: u32) -> abi::Value {
    export(heap::object(id))
}

extern "C" fn object_class_name(object: &abi::Value) -> abi::Value {
    export(borrow(object).as_object().map(Object::class_name))
}

unsafe extern "C" fn object_state(payload: u64, generation: u32) -> *const Foreign {
    // SAFETY: the extension holds this object.
    let object = unsafe { borrow_parts(abi::Tag::Object, payload, generation) };
    let state = object.and_then(|object| Some(object.as_object()?.state::<ForeignState>()?.as_ptr()));
    // SAFETY: the extension's count keeps the object alive, and the host replaces a state only in an object that is new
    // or that nothing can reach.
    state.and_then(|state| unsafe { (*state).0.as_ref() }).map_or(std::ptr::null(), std::ptr::from_ref)
}
