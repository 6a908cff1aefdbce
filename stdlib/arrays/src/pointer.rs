//! The internal pointer.

use foldhash::HashMap;
use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("pointer");

/// A position past every element.
const END: u32 = u32::MAX;

impl Functions for Natives {
    #[inline(always)]
    fn current(cx: &mut Context, subject: &Value) -> Result<Value> {
        read(cx, subject, value_at_cursor)
    }

    #[inline(always)]
    fn key(cx: &mut Context, subject: &Value) -> Result<Value> {
        read(cx, subject, |array| array.entry_from(array.cursor()).map(|(_, key, _)| key).into())
    }

    #[inline(always)]
    fn next(cx: &mut Context, variable: &Ref) -> Result<Value> {
        seek(cx, variable, |array| departure(array).map(|position| position + 1))
    }

    fn prev(cx: &mut Context, variable: &Ref) -> Result<Value> {
        seek(cx, variable, |array| departure(array).and_then(|position| position_before(array, position)))
    }

    #[inline(always)]
    fn reset(cx: &mut Context, variable: &Ref) -> Result<Value> {
        seek(cx, variable, |_| Some(0))
    }

    #[inline(always)]
    fn end(cx: &mut Context, variable: &Ref) -> Result<Value> {
        seek(cx, variable, |array| position_before(array, END))
    }
}

/// The position that a step starts from. A shared array is copied first, which rewinds a pointer that is past the end.
#[inline(always)]
fn departure(array: &mut Array) -> Option<u32> {
    array.make_unique();
    array.entry_from(array.cursor()).map(|(position, ..)| position)
}

#[inline(always)]
fn position_before(array: &Array, position: u32) -> Option<u32> {
    array.entry_before(position).map(|(position, ..)| position)
}

#[inline(always)]
fn value_at_cursor(array: &Array) -> Value {
    array.entry_from(array.cursor()).map_or(Value::FALSE, |(.., value)| value.clone_unref())
}

#[inline(always)]
fn read(cx: &mut Context, subject: &Value, read: impl Fn(&Array) -> Value) -> Result<Value> {
    match subject.as_array() {
        Some(array) => Ok(read(array)),
        None => with_properties(cx, subject, &|properties| read(properties)),
    }
}

/// Moves the pointer to the position that `destination` gives, or past the end, and returns the value there.
#[inline(always)]
fn seek(cx: &mut Context, variable: &Ref, destination: impl Fn(&mut Array) -> Option<u32>) -> Result<Value> {
    let seek = |array: &mut Array| {
        let position = destination(array).unwrap_or(END);
        array.set_cursor(position);
        value_at_cursor(array)
    };
    variable.with_array(seek).map_or_else(|| with_properties(cx, &variable.get(), &seek), Ok)
}

/// The pointers of objects, by id. An object has no room for one, and its use is deprecated.
#[derive(Default)]
struct ObjectPointers(HashMap<u32, (Str, u32)>);

#[cold]
fn with_properties(cx: &mut Context, subject: &Value, action: &dyn Fn(&mut Array) -> Value) -> Result<Value> {
    let Some(object) = subject.as_object() else { return Ok(Value::FALSE) };
    cx.report(Level::DEPRECATED, cat!("Calling ", cx.function_name(), "() on an object is deprecated"))?;
    let initialized = cx.initialize_object(object)?;
    let mut properties = cx.stored_properties(&initialized);
    let pointers = &mut cx.request_state::<ObjectPointers>().0;
    let saved = pointers.get(&object.id()).filter(|(class, _)| class == object.class_name());
    properties.set_cursor(saved.map_or(0, |saved| saved.1));
    let result = action(&mut properties);
    pointers.insert(object.id(), (object.class_name().clone(), properties.cursor()));
    Ok(result)
}
