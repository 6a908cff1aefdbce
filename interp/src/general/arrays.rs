//! Reading an element, and building array literals.

use howdah_bytecode::op::ReadMode;
use howdah_value::{Array, Key, Result, Tag, Value, View, cat};

use super::{perform, produce};
use crate::Vm;
use crate::at::{At, Next};
use crate::class::{Class, ClassFlags};

#[inline(never)]
pub(crate) fn get(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let (container, key) = (at.read(vm, at.b)?, at.read(vm, at.c)?);
        // The handler of an undefined key may have let go of the container.
        let is_released =
            || at.peek(at.b).payload() != container.payload() && matches!(container.tag(), Tag::Array | Tag::Str);
        if key.is_null() && is_released() {
            return Ok(Value::NULL);
        }
        match container.tag() {
            Tag::Array | Tag::Object => {}
            Tag::Null if at.x != 0 => return Ok(Value::NULL),
            _ if at.x != 0 => {
                return vm.warning(cat!("Cannot use ", container.type_name(), " as array")).map(|()| Value::NULL);
            }
            _ => {}
        }
        vm.read_element(&container, &key, ReadMode::Read)
    })
}

/// A `NewList` or `NewRecord`.
#[inline(never)]
pub(crate) fn gather(vm: &mut Vm, at: At) -> Next {
    produce(vm, at, |vm| {
        let keys = if at.b.is_none() { None } else { at.raw(at.b).as_array() };
        let mut array = Array::with_capacity(at.n.into());
        for (index, item) in at.extensions().enumerate() {
            let value = item.steal(vm, item.b)?;
            match keys.and_then(|keys| keys.get(index)?.as_str()) {
                Some(key) => *array.field(key) = value,
                None => array.push(value),
            }
        }
        Ok(array.into())
    })
}

/// The array under construction, which nothing else can reach.
pub(crate) fn under_construction<'a>(slot: *mut Value) -> &'a mut Array {
    // SAFETY: the temporary is live, and only this instruction uses it.
    unsafe { &mut *slot }.as_array_mut().expect("an array is being built")
}

#[inline(never)]
pub(crate) fn add(vm: &mut Vm, at: At) -> Next {
    let array = under_construction(at.slot(at.a));
    perform(vm, at, |vm| {
        let value = at.steal(vm, at.b)?;
        if at.c.is_none() {
            return vm.push_element(array, value);
        }
        let key = at.read(vm, at.c)?;
        if at.x != 0 {
            let name = key.to_str(vm)?;
            return vm.add_named_argument(array, &name, value);
        }
        let key = vm.array_key(&key, "access")?;
        *match Key::of(&key).expect("a key was made") {
            Key::Str(name) if at.c.is_const() => array.field(name),
            key => array.entry(key),
        } = value;
        Ok(())
    })
}

impl Vm {
    /// Walks what `...` unpacks. Elements that are shared references stay so.
    pub(super) fn unpack(
        &mut self,
        source: &Value,
        error: &str,
        each: &mut dyn FnMut(&mut Self, Key<'_>, Value) -> Result,
    ) -> Result {
        match source.view() {
            View::Array(array) => array.iter().try_for_each(|(key, value)| each(self, key, value.clone_element())),
            View::Object(object) if Class::of(object).flags.contains(ClassFlags::TRAVERSABLE) => {
                self.iterate_value(source, &mut |vm, key, value| {
                    let kind = if error == "Error" { "array" } else { "argument" };
                    let key = Key::of(&key).ok_or_else(|| {
                        vm.error("Error", cat!("Keys must be of type int|string during ", kind, " unpacking"))
                    })?;
                    each(vm, key, value).map(|()| true)
                })
            }
            View::Object(object) if Class::of(object).flags.contains(ClassFlags::HAS_HOOKS) => {
                let properties = self.unpacked_properties(object)?;
                self.unpack(&properties.into(), error, each)
            }
            _ => {
                let class = if source.tag() == Tag::Object { "TypeError" } else { error };
                Err(self
                    .error(class, cat!("Only arrays and Traversables can be unpacked, ", source.describe(), " given")))
            }
        }
    }
}

#[inline(never)]
pub(crate) fn spread(vm: &mut Vm, at: At) -> Next {
    let array = under_construction(at.slot(at.a));
    perform(vm, at, |vm| {
        let source = at.read(vm, at.b)?;
        if let Some(values) = source.as_array().and_then(Array::as_slice).filter(|_| array.as_slice().is_some()) {
            values.iter().for_each(|value| array.push(value.clone_element()));
            return Ok(());
        }
        vm.unpack(&source, "Error", &mut |vm, key, value| match key {
            Key::Int(_) => vm.push_element(array, value),
            _ => {
                array.set(key, value);
                Ok(())
            }
        })
    })
}
