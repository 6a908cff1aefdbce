//! Reading elements, and making arrays.

use howdah_bytecode::Operand;
use howdah_value::{Array, Key, Shape, Str, Value, View};

use super::strings::byte_at;
use crate::Vm;
use crate::at::{At, Next, is_plain};
use crate::general::arrays;

/// Room that a `NewArray` leaves for what is spread into it.
pub(crate) const SPARE_ELEMENTS: usize = 3;

/// The position of the key in one of `at`'s operands, if the array has it; or `None` if it is no integer or string.
///
/// A constant string's position is cached in the instruction, which serves every shape and dictionary that has it there.
#[inline(always)]
pub(crate) fn position(at: At, operand: Operand, array: &Array) -> Option<Option<u32>> {
    let key = at.peek(operand);
    if let Some(index) = key.as_int() {
        if array.has_key_table() {
            return Some(search(array, key));
        }
        return Some(array.slots().get(index as usize).filter(|value| !value.is_undef()).map(|_| index as u32));
    }
    let cached = at.data.get() as u32;
    if array.has_key_at(cached, key.as_str()?) && operand.is_const() {
        return Some(Some(cached));
    }
    let found = search(array, key);
    if let Some(position) = found {
        at.data.set(position as usize);
    }
    Some(found)
}

#[inline(never)]
fn search(array: &Array, key: &Value) -> Option<u32> {
    array.position_of(Key::of(key)?)
}

/// The value at a position that was just found.
#[inline(always)]
pub(crate) fn value_at(array: &Array, position: u32) -> &Value {
    // SAFETY: a position that was found is in use.
    unsafe { array.slots().get_unchecked(position as usize) }
}

/// The usual case: an integer into a list that has a plain value there.
#[inline(always)]
pub(crate) fn list_element<'a>(container: &'a Value, key: &Value) -> Option<&'a Value> {
    let list = container.as_array().filter(|array| !array.has_key_table())?;
    list.slots().get(key.as_int()? as usize).filter(|element| is_plain(element))
}

#[inline(always)]
pub(crate) fn get(vm: &mut Vm, at: At) -> Next {
    if let Some(value) = list_element(at.raw(at.b), at.raw(at.c)).cloned() {
        return if at.release(at.b) { at.put_and_settle(vm, value, at.next()) } else { at.put(vm, value, at.next()) };
    }
    let found = match at.peek(at.b).view() {
        View::Array(array) => {
            position(at, at.c, array).flatten().map(|position| value_at(array, position).clone_unref())
        }
        View::Str(string) if at.x == 0 => at.peek(at.c).as_int().and_then(|offset| byte_at(string, offset)),
        _ => None,
    };
    let Some(value) = found else { return arrays::get(vm, at) };
    if at.release(at.c) | at.release(at.b) {
        at.put_and_settle(vm, value, at.next())
    } else {
        at.put(vm, value, at.next())
    }
}

#[inline(always)]
fn gather(vm: &mut Vm, at: At, shape: Option<&'static Shape>) -> Next {
    if !at.extensions().all(|item| is_plain(item.raw(item.b))) {
        return arrays::gather(vm, at);
    }
    let array = Array::from_fn(shape, at.n.into(), |index| at.extension(index).take(at.extension(index).b));
    at.put_and_settle(vm, array.into(), at.after())
}

#[inline(never)]
pub(crate) fn new_list(vm: &mut Vm, at: At) -> Next {
    gather(vm, at, None)
}

#[inline(never)]
pub(crate) fn new_record(vm: &mut Vm, at: At) -> Next {
    // SAFETY: linking gives a `NewRecord` its shape, if it can have one.
    match unsafe { at.keyed::<Shape>() } {
        Some(shape) => gather(vm, at, Some(shape)),
        None => arrays::gather(vm, at),
    }
}

#[inline(never)]
pub(crate) fn new_array(vm: &mut Vm, at: At) -> Next {
    at.put(vm, Array::with_capacity(at.b.index() as usize + SPARE_ELEMENTS).into(), at.next())
}

#[inline(never)]
pub(crate) fn add(vm: &mut Vm, at: At) -> Next {
    // A constant that starts with a letter is no integer key.
    let is_name = |name: &&Str| at.x == 0 && name.first().is_some_and(u8::is_ascii_alphabetic);
    if at.c.is_const()
        && is_plain(at.raw(at.b))
        && let Some(name) = at.raw(at.c).as_str().filter(is_name)
    {
        drop(arrays::under_construction(at.slot(at.a)).field(name).replace(at.take(at.b)));
        return at.settled(vm, at.next());
    }
    if at.c.is_none()
        && is_plain(at.raw(at.b))
        && let Some(slot) = arrays::under_construction(at.slot(at.a)).push_entry()
    {
        std::mem::forget(slot.replace(at.take(at.b)));
        return at.next();
    }
    arrays::add(vm, at)
}
