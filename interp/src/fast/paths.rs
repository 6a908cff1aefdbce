//! Paths through arrays and plain properties.

use std::mem::ManuallyDrop;

use howdah_bytecode::Op;
use howdah_bytecode::op::ReadMode;
use howdah_value::{Key, Tag, Value, View};

use super::arithmetic::{step_integer, step_of};
use super::elements::{list_element, position, value_at};
use super::members::{property, property_cache};
use super::strings::{append, byte_at};
use crate::at::{At, Next, is_plain, peek, variable};
use crate::class::{Class, ClassFlags, Property};
use crate::general::paths as general;
use crate::operators::numeric;
use crate::property::PropertyCache;
use crate::{TypeCheck, Vm};

/// The static property that a `StaticProp` step has cached, if it is initialised.
#[inline(always)]
fn static_property(vm: &Vm, step: At) -> Option<(PropertyCache, &'static Property)> {
    let cache = PropertyCache(step.cached_for(vm, step.bound_class(step.c)?)?);
    cache.property().filter(|property| property.storage.is_filled()).map(|property| (cache, property))
}

/// A copy of the value at the path. An element that is missing is undefined.
#[inline(always)]
fn fetch(vm: &Vm, at: At) -> Option<Value> {
    let missing = ManuallyDrop::new(Value::UNDEF);
    let mut current = if at.b.is_none() { &*missing } else { at.peek(at.b) };
    for step in at.extensions() {
        let container = current;
        if step.op.get() == Op::Dim
            && let Some(element) = list_element(container, step.raw(step.b))
        {
            current = element;
            continue;
        }
        current = match step.op.get() {
            Op::Prop => peek(property(vm, step, container.as_object()?, step.b)?),
            Op::Dim => match container.view() {
                View::Array(array) => {
                    position(step, step.b, array)?.map_or(&*missing, |position| peek(value_at(array, position)))
                }
                View::Str(string) if step.next() == at.after() => {
                    return Some(byte_at(string, step.peek(step.b).as_int()?).unwrap_or(Value::UNDEF));
                }
                View::Null if !step.peek(step.b).is_undef() => &*missing,
                _ => return None,
            },
            // SAFETY: a cell is initialised.
            Op::StaticProp => peek(unsafe { &*static_property(vm, step)?.1.storage.as_ptr() }),
            // SAFETY: the slot was just found.
            Op::Global => peek(unsafe { &*vm.global_slot(step)? }),
            _ => return None,
        };
    }
    Some(current.clone())
}

/// Releases the base and the keys, if any is a temporary.
#[inline(always)]
fn release_path(at: At) {
    if at.key.get() != 0 {
        for step in at.extensions() {
            step.release(step.b);
        }
        at.release(at.b);
    }
}

#[inline(always)]
pub(crate) fn read(vm: &mut Vm, at: At) -> Next {
    let Some(value) = fetch(vm, at).filter(|_| at.n > 0 || !at.b.is_temp()) else { return general::read(vm, at) };
    if at.x == ReadMode::Read as u8 && at.key.get() == 0 && !value.is_undef() {
        return at.put(vm, value, at.after());
    }
    let result = match at.x {
        x if x == ReadMode::Isset as u8 => Value::bool(!value.is_null()),
        x if x == ReadMode::Empty as u8 && value.as_float().is_some_and(f64::is_nan) => return general::read(vm, at),
        x if x == ReadMode::Empty as u8 => Value::bool(!value.to_bool()),
        _ if !value.is_undef() => value,
        x if x == ReadMode::Quiet as u8 => Value::NULL,
        _ => return general::read(vm, at),
    };
    release_path(at);
    at.put_and_settle(vm, result, at.after())
}

#[inline(always)]
pub(crate) fn send(vm: &mut Vm, at: At) -> Next {
    let callee = at.window(at.c);
    if callee.func.by_reference != 0
        && callee.func.takes_reference(at.a.index() - at.c.index() - howdah_bytecode::HEADER_REGISTERS)
    {
        return reference(vm, at);
    }
    if at.n == 0 && is_plain(at.raw(at.b)) {
        at.define(at.a, at.raw(at.b).clone());
        return at.next();
    }
    send_element(vm, at)
}

#[inline(never)]
fn send_element(vm: &mut Vm, at: At) -> Next {
    let Some(value) = fetch(vm, at).filter(|value| !value.is_undef()) else { return general::send(vm, at) };
    release_path(at);
    at.define(at.a, value);
    at.settled(vm, at.after())
}

/// What to do about an element that is missing at the end of a path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Missing {
    Create,
    Decline,
}

/// A slot that may be written, with the type that what is stored there must have.
struct Place {
    slot: *mut Value,
    check: Option<&'static TypeCheck>,
}

/// Walks the first `count` steps, unsharing each array on the way.
#[inline(always)]
fn place(vm: &Vm, at: At, count: usize, missing: Missing) -> Option<Place> {
    let mut place = Place { slot: at.slot(at.b), check: None };
    for step in (0..count).map(|index| at.extension(index)) {
        let is_last = step.next() == at.after();
        // SAFETY: a root step does not look at the slot. Any other follows one that found an initialised slot.
        let container = || unsafe { variable(place.slot) };
        place = match step.op.get() {
            Op::Prop => {
                let object = container().as_object()?;
                let cache = property_cache(vm, step, object)?;
                let Some(slot) = cache.slot(object) else {
                    place = Place {
                        slot: dynamic_property(object, step, is_last && missing == Missing::Create)?,
                        check: None,
                    };
                    continue;
                };
                // SAFETY: the cache holds a slot's offset in this class.
                let old = unsafe { &*slot };
                let is_allowed = if old.is_undef() {
                    is_last && missing == Missing::Create && old.payload() == 0 && cache.may_initialise()
                } else {
                    cache.may_write() || (!is_last && old.tag() == Tag::Object)
                };
                Place { slot: is_allowed.then_some(slot)?, check: cache.property().map(|property| &property.check) }
            }
            Op::Dim => {
                let array = place.array(missing)?;
                let slot = match position(step, step.b, array)? {
                    Some(position) => array.slots_mut().as_mut_ptr().wrapping_add(position as usize),
                    None if missing == Missing::Create && (is_last || step.extension(0).op.get() != Op::Prop) => {
                        add_element(array, step)
                    }
                    None => return None,
                };
                Place { slot, check: None }
            }
            Op::Append if is_last && missing == Missing::Create => {
                Place { slot: place.array(missing)?.push_entry()?, check: None }
            }
            Op::StaticProp => {
                let (_, property) = static_property(vm, step).filter(|(cache, _)| cache.may_write())?;
                Place { slot: property.storage.as_ptr(), check: Some(&property.check) }
            }
            Op::Global => Place { slot: vm.global_slot(step)?, check: None },
            _ => return None,
        };
    }
    Some(place)
}

/// The slot of the undeclared property that a `Prop` step names. It is added only where that needs no report or magic.
#[inline(never)]
fn dynamic_property(object: &howdah_value::Object, step: At, may_add: bool) -> Option<*mut Value> {
    let (name, class) = (step.raw(step.b).as_str()?, Class::of(object));
    // SAFETY: no other borrow of the table is live.
    let table = unsafe { &mut *object.dynamic_ptr() };
    let may_add = may_add
        && !object.is_lazy()
        && class.flags.contains(ClassFlags::ALLOWS_DYNAMIC_PROPERTIES)
        && class.magic.set.is_none()
        && class.layout().native().is_none();
    Some(if may_add { crate::property::dynamic_slot(object, name) } else { table.as_mut()?.get_mut(Key::Str(name))? })
}

/// Adds the element that a `Dim` step names. Its key is an integer or a string.
#[inline(never)]
fn add_element(array: &mut howdah_value::Array, step: At) -> *mut Value {
    // The key may be borrowed from a variable that this array's growth would move.
    let key = step.peek(step.b).clone();
    match Key::of(&key).expect("the key was looked up") {
        Key::Str(name) if step.b.is_const() => array.field(name),
        key => array.entry(key),
    }
}

impl Place {
    /// The array here. Writing into a null that has no type to keep makes one.
    #[inline(always)]
    fn array<'a>(&self, missing: Missing) -> Option<&'a mut howdah_value::Array> {
        // SAFETY: the walk found an initialised slot.
        unsafe {
            if (*self.slot).is_null()
                && missing == Missing::Create
                && self.check.is_none_or(|check| !check.is_declared())
            {
                Value::from(howdah_value::Array::new()).write(self.slot);
            }
            variable(self.slot).as_array_mut()
        }
    }
    #[inline(always)]
    fn variable<'a>(&self) -> &'a mut Value {
        // SAFETY: the walk found an initialised slot.
        unsafe { variable(self.slot) }
    }

    #[inline(always)]
    fn accepts(&self, value: &Value) -> bool {
        // SAFETY: the walk found an initialised slot.
        let reference = unsafe { &*self.slot }.as_reference();
        self.check.is_none_or(|check| check.accepts_quickly(value))
            && reference.is_none_or(|reference| reference.plainly_takes(value))
    }
}

/// Ends an instruction whose result may not be wanted.
#[inline(always)]
fn finish(vm: &mut Vm, at: At, result: Option<Value>) -> Next {
    release_path(at);
    match result {
        Some(value) => at.put_and_settle(vm, value, at.after()),
        None => at.settled(vm, at.after()),
    }
}

#[inline(always)]
pub(crate) fn set(vm: &mut Vm, at: At) -> Next {
    if is_plain(at.raw(at.c)) {
        // The value is taken first, so that an array which is assigned into itself counts as shared.
        let value = at.take(at.c);
        if let Some(variable) = place(vm, at, at.n.into(), Missing::Create)
            .filter(|place| place.accepts(&value))
            .map(|place| place.variable())
        {
            let result = (!at.a.is_none()).then(|| value.clone());
            drop(variable.replace(value));
            return finish(vm, at, result);
        }
        if at.c.is_temp() {
            std::mem::forget(value);
        }
    }
    set_byte(vm, at).unwrap_or_else(|| general::set(vm, at))
}

/// `$string[$offset] = $byte`, within the string.
#[inline(never)]
fn set_byte(vm: &mut Vm, at: At) -> Option<Next> {
    let last = usize::from(at.n) - 1;
    let step = Some(at.extension(last)).filter(|step| step.op.get() == Op::Dim && at.a.is_none())?;
    let (&[byte], offset) = (at.peek(at.c).as_str()?.as_bytes(), step.peek(step.b).as_int()? as usize) else {
        return None;
    };
    let string =
        place(vm, at, last, Missing::Decline)?.variable().as_str_mut().filter(|string| offset < string.len())?;
    string.make_mut()[offset] = byte;
    at.release(at.c);
    Some(finish(vm, at, None))
}

#[inline(always)]
pub(crate) fn update(vm: &mut Vm, at: At) -> Next {
    let operand = at.peek(at.c);
    let updated = place(vm, at, at.n.into(), Missing::Decline).and_then(|place| {
        let variable = place.variable();
        let sum = variable.as_int().zip(operand.as_int()).filter(|_| at.x == Op::Add as u8);
        if let Some(sum) = sum.and_then(|(old, addend)| old.checked_add(addend)) {
            // Whatever type the variable has admits the integer that it held.
            std::mem::forget(variable.replace(Value::int(sum)));
            return Some((!at.a.is_none()).then(|| Value::int(sum)));
        }
        match Op::ALL[usize::from(at.x)] {
            Op::Concat if !std::ptr::eq(variable, operand) => append(variable, operand)?,
            op => std::mem::forget(
                variable.replace(numeric(op, variable, operand).filter(|result| place.accepts(result))?),
            ),
        }
        Some((!at.a.is_none()).then(|| variable.clone()))
    });
    let Some(result) = updated else { return general::update(vm, at) };
    at.release(at.c);
    finish(vm, at, result)
}

#[inline(always)]
pub(crate) fn step(vm: &mut Vm, at: At) -> Next {
    match place(vm, at, at.n.into(), Missing::Decline).and_then(|place| step_integer(place.variable(), step_of(at))) {
        Some(result) => finish(vm, at, (!at.a.is_none()).then_some(result)),
        None => general::step(vm, at),
    }
}

#[inline(never)]
pub(crate) fn reference(vm: &mut Vm, at: At) -> Next {
    // A typed property's reference has to be told its type.
    let is_told = |place: &Place| {
        // SAFETY: the walk found an initialised slot.
        place.check.is_none_or(|check| !check.is_declared()) || unsafe { &*place.slot }.tag() == Tag::Ref
    };
    if at.x != 0 {
        return general::reference(vm, at);
    }
    let found = place(vm, at, at.n.into(), Missing::Decline).filter(is_told);
    let Some(place) =
        found.filter(|_| at.n > 0 || at.b.index() >= howdah_bytecode::HEADER_REGISTERS && !at.b.is_temp())
    else {
        return general::reference(vm, at);
    };
    // SAFETY: the walk found an initialised slot.
    let reference = unsafe { (*place.slot).make_reference() };
    release_path(at);
    at.define(at.a, reference.into());
    at.settled(vm, at.after())
}

#[inline(never)]
pub(crate) fn unset(vm: &mut Vm, at: At) -> Next {
    let Some(last) = usize::from(at.n).checked_sub(1) else {
        // SAFETY: with no steps, the base is a local.
        drop(unsafe { (*at.slot(at.b)).replace(Value::UNDEF) });
        return at.settled(vm, at.next());
    };
    let step = at.extension(last);
    let removed = (step.op.get() == Op::Dim).then(|| {
        let key = step.peek(step.b).clone();
        let array = place(vm, at, last, Missing::Decline)?.variable().as_array_mut()?;
        Some(if step.b.is_const() { array.remove_field(Key::of(&key)?) } else { array.remove(Key::of(&key)?) })
    });
    if removed.flatten().is_some() { finish(vm, at, None) } else { general::unset(vm, at) }
}
