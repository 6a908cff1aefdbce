//! `foreach` over an array, by value.

use howdah_value::{Tag, Value};

use crate::at::{At, Next, threw};
use crate::{Vm, generator, iteration};

#[inline(always)]
pub(crate) fn start(vm: &mut Vm, at: At) -> Next {
    if at.x != 0 || at.raw(at.b).tag() != Tag::Array {
        return iteration::start(vm, at);
    }
    at.define(at.a, at.take(at.b));
    // SAFETY: the position is the window's second temporary.
    unsafe { Value::int(0).write(at.slot(at.a).add(1)) };
    at.next()
}

#[inline(always)]
pub(crate) fn next(vm: &mut Vm, at: At) -> Next {
    let Some(array) = at.raw(at.b).as_array() else { return next_of_object(vm, at) };
    let position = at.slot(at.b).wrapping_add(1);
    // SAFETY: the position follows the subject, and over an array it is an integer.
    let Some((found, key, value)) = array.entry_from(unsafe { (*position).payload() } as u32) else {
        return at.after();
    };
    // SAFETY: as above.
    unsafe { Value::int(i64::from(found) + 1).write(position) };
    let next = at.put_in(vm, at.c, value.clone_unref(), at.target());
    if at.n == 0 || next == threw(howdah_value::Throw) {
        next
    } else {
        at.put_in(vm, at.extension(0).a, key.to_value(), next)
    }
}

#[inline(always)]
fn next_of_object(vm: &mut Vm, at: At) -> Next {
    match iteration::started_generator(&at) {
        Some(generator) => generator::next_element(vm, at, generator),
        None => iteration::next(vm, at),
    }
}

#[inline(always)]
pub(crate) fn finish(vm: &mut Vm, at: At) -> Next {
    if at.raw(at.a).tag() != Tag::Array {
        return iteration::finish(vm, at);
    }
    if at.release(at.a) { at.settled(vm, at.next()) } else { at.next() }
}
