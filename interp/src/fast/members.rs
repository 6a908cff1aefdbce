//! Properties, constants and class tests.

use howdah_value::{Key, Object, Value};

use crate::at::{At, Next};
use crate::class::{Class, Constant};
use crate::general::{expressions, paths};
use crate::property::PropertyCache;
use crate::{ConstantBinding, Vm};

/// What a `GetProp` or a `Prop` step knows of its property in this object's class.
#[inline(always)]
pub(crate) fn property_cache(vm: &Vm, at: At, object: &Object) -> Option<PropertyCache> {
    let class = Class::of(object);
    if at.x != 0 || at.key.get() == class.address() {
        Some(at.data.get())
    } else {
        shared_property_cache(vm, at, class)
    }
    .map(PropertyCache)
}

#[inline(never)]
fn shared_property_cache(vm: &Vm, at: At, class: &Class) -> Option<usize> {
    let name = if at.c.is_none() { at.b } else { at.c };
    vm.site_cache.get(at.ip, class, if name.is_const() { 0 } else { at.raw(name).as_str()?.address() })
}

/// The property's slot, if it is set. It may hold a reference, and is valid until the object changes.
#[inline(always)]
pub(crate) fn property<'a>(vm: &Vm, at: At, object: &Object, name: howdah_bytecode::Operand) -> Option<&'a Value> {
    let cache = property_cache(vm, at, object)?;
    // SAFETY: the cache holds a slot's offset in this class, and no borrow of the dynamic table is live.
    unsafe {
        match cache.slot(object) {
            Some(slot) => Some(&*slot).filter(|value| !value.is_undef()),
            None => (*object.dynamic_ptr()).as_ref()?.get(Key::Str(at.raw(name).as_str()?)),
        }
    }
}

#[inline(always)]
pub(crate) fn get_property(vm: &mut Vm, at: At) -> Next {
    let Some(value) = at.peek(at.b).as_object().and_then(|object| property(vm, at, object, at.c)) else {
        return paths::get_property(vm, at);
    };
    let value = value.clone_unref();
    if at.release(at.b) | at.release(at.c) {
        at.put_and_settle(vm, value, at.next())
    } else {
        at.put(vm, value, at.next())
    }
}

#[inline(always)]
pub(crate) fn get_constant(vm: &mut Vm, at: At) -> Next {
    // SAFETY: linking gives a `GetConst` its binding.
    match unsafe { at.keyed::<ConstantBinding>() }.and_then(|binding| binding.resolved.get()) {
        Some(value) => at.put(vm, value, at.next()),
        None => expressions::constant(vm, at),
    }
}

#[inline(always)]
pub(crate) fn get_class_constant(vm: &mut Vm, at: At) -> Next {
    let cached = at.bound_class(at.b).and_then(|class| at.cached_for(vm, class));
    // SAFETY: a `GetClassConst` caches a constant's address.
    match cached.and_then(|constant| unsafe { &*(constant as *const Constant) }.value.get()) {
        Some(value) => at.put(vm, value, at.next()),
        None => expressions::class_constant(vm, at),
    }
}

#[inline(always)]
pub(crate) fn instance_of(vm: &mut Vm, at: At) -> Next {
    let value = at.peek(at.b);
    let outcome = match (value.as_object(), at.bound_class(at.c)) {
        (Some(object), Some(class)) => Class::of(object).is_a(class),
        // A class that nothing has loaded has no instances.
        _ if !value.is_undef() && at.c.is_const() => false,
        _ => return expressions::instance_of(vm, at),
    };
    at.release(at.b);
    at.put_and_settle(vm, Value::bool(outcome), at.next())
}
