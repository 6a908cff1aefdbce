//! Lazy objects: ghosts, which an initializer fills in, and proxies, which forward to what a factory returns.
//!
//! Their slots hold [`Value::LAZY`], on which every fast path declines, so other objects pay nothing for them.

use howdah_bytecode::Modifiers;
use howdah_ext_api::linked::Laziness;
use howdah_value::{Array, Object, Result, Tag, Value, cat};

use crate::class::{Class, Property};
use crate::{Func, Target, Vm};

/// How a lazy object is to be initialised.
pub struct Initializer {
    /// As the script gave it.
    pub callback: Value,
    pub target: Target,
    pub is_proxy: bool,
    pub is_serialized_as_is: bool,
}

impl Initializer {
    /// That of an object which is not initialised yet.
    pub fn of(object: &Object) -> Option<Self> {
        let record = object.lazy_record()?;
        let [callback, func, this, magic_name, is_proxy, is_serialized_as_is, ..] = record.as_slice()? else {
            return None;
        };
        let target = Target {
            // SAFETY: `into_record` put a function's address there.
            func: unsafe { &*(func.payload() as *const Func) },
            this: if this.is_null() { Value::UNDEF } else { this.clone() },
            magic_name: magic_name.as_str().cloned(),
        };
        let (is_proxy, is_serialized_as_is) = (is_proxy.to_bool(), is_serialized_as_is.to_bool());
        Some(Self { callback: callback.clone(), target, is_proxy, is_serialized_as_is })
    }

    fn into_record(self) -> Array {
        let Target { func, this, magic_name } = self.target;
        Array::from_iter([
            self.callback,
            Value::opaque(func.address()),
            if this.is_undef() { Value::NULL } else { this },
            magic_name.into(),
            self.is_proxy.into(),
            self.is_serialized_as_is.into(),
        ])
    }
}

/// The instance that an initialised proxy stands for. Its record holds nothing else.
fn instance_behind(proxy: &Object) -> Option<Object> {
    let record = proxy.lazy_record()?;
    let [instance] = record.as_slice()? else { return None };
    instance.as_object().cloned()
}

/// The undeclared properties that a factory gave its proxy before it failed. They follow the initializer in the record.
pub(crate) fn leftovers(proxy: &Object) -> Option<Array> {
    proxy.lazy_record()?.as_slice()?.last()?.as_array().cloned()
}

pub(crate) fn laziness(object: &Object) -> Option<Laziness> {
    let pending =
        |Initializer { is_proxy, is_serialized_as_is, .. }| Laziness::Pending { is_proxy, is_serialized_as_is };
    Initializer::of(object).map(pending).or_else(|| instance_behind(object).map(Laziness::Forwarding))
}

/// The object itself, or the instance at the end of its initialised proxies.
pub fn past_proxies(object: &Object) -> Object {
    std::iter::successors(instance_behind(object), instance_behind).last().unwrap_or_else(|| object.clone())
}

pub fn is_lazy_slot(object: &Object, slot: u32) -> bool {
    let value = object.slot(slot);
    value.is_undef() && value.payload() == Value::LAZY.payload()
}

fn slots(object: &Object) -> impl Iterator<Item = u32> + use<> {
    Class::of(object).stored.iter().filter_map(|property| property.slot)
}

fn default_of(object: &Object, slot: u32) -> Value {
    Class::of(object).defaults[slot as usize].get().unwrap_or(Value::UNDEF)
}

fn make_ordinary(object: &Object) {
    object.set_lazy_record(None);
    object.set_needs_destructor(Class::of(object).magic.destruct.is_some());
}

fn forward(proxy: &Object, instance: &Object) {
    proxy.set_needs_destructor(false);
    proxy.set_lazy_record(Some(Array::from_iter([instance])));
    slots(proxy).for_each(|slot| drop(proxy.replace_slot(slot, Value::LAZY)));
}

/// Makes an object that has no lazy property left an ordinary one.
pub fn finish_if_complete(object: &Object) {
    if Initializer::of(object).is_some() && !slots(object).any(|slot| is_lazy_slot(object, slot)) {
        make_ordinary(object);
    }
}

/// Gives a lazy property its default, so that using it no longer initialises the object.
pub fn skip_property(object: &Object, slot: u32) {
    if is_lazy_slot(object, slot) {
        object.replace_slot(slot, default_of(object, slot));
        finish_if_complete(object);
    }
}

/// Gives every lazy property its default, and forgets the initializer.
pub fn mark_initialized(object: &Object) {
    if Initializer::of(object).is_some() {
        let lazy = slots(object).filter(|&slot| is_lazy_slot(object, slot));
        lazy.for_each(|slot| drop(object.replace_slot(slot, default_of(object, slot))));
        make_ordinary(object);
    }
}

/// Whether a proxy of one class can stand for an instance of another.
fn can_stand_for(proxy: &'static Class, real: &'static Class) -> bool {
    let methods = |class: &Class| [class.magic.destruct, class.magic.clone].map(|method| method.map(Func::address));
    let size = |class: &Class| {
        (
            class.stored.len(),
            class.properties.values().filter(|property| property.modifiers.contains(Modifiers::VIRTUAL)).count(),
        )
    };
    proxy.is_a(real) && size(proxy) == size(real) && methods(proxy) == methods(real)
}

/// The ids of the objects whose initializers are running.
#[derive(Default)]
struct Initializing(Vec<u32>);

impl Vm {
    fn check_can_be_lazy(&mut self, class: &'static Class) -> Result {
        let is_internal = |class: &&Class| class.unit.is_builtin() && class.name().as_bytes() != b"stdClass";
        let reason = match class.lineage().find(is_internal) {
            None => return Ok(()),
            Some(internal) if internal == class => cat!(" is internal"),
            Some(internal) => cat!(" inherits internal class ", internal.name()),
        };
        Err(self.error("Error", cat!("Cannot make instance of internal class lazy: ", class.display_name(), reason)))
    }

    /// A new lazy instance of a class.
    pub fn new_lazy(&mut self, class: &'static Class, initializer: Initializer) -> Result<Object> {
        self.check_can_be_lazy(class)?;
        let object = self.instantiate(class)?;
        slots(&object).for_each(|slot| drop(object.replace_slot(slot, Value::LAZY)));
        object.set_needs_destructor(false);
        object.set_lazy_record(Some(initializer.into_record()));
        finish_if_complete(&object);
        Ok(object)
    }

    /// Makes an object lazy in the properties that it has from `class`, after its destructor if that `is_destructed`.
    pub fn reset_as_lazy(
        &mut self,
        object: &Object,
        class: &'static Class,
        initializer: Initializer,
        is_destructed: bool,
    ) -> Result {
        let own = Class::of(object);
        self.check_can_be_lazy(own)?;
        if self.request.states.get::<Initializing>().0.contains(&object.id()) {
            return Err(self.error("Error", "Can not reset an object while it is being initialized"));
        }
        if self.frames().any(|frame| frame.loops_over(object)) {
            return Err(self.error("Error", "Can not reset an object during property iteration"));
        }
        if is_destructed && object.needs_destructor() {
            self.destruct(object)?;
        }
        object.set_needs_destructor(false);
        object.set_lazy_record(Some(initializer.into_record()));
        let is_final =
            |property: &Property| (property.modifiers | own.declaration.modifiers).contains(Modifiers::FINAL);
        // A subclass lists what it inherits first.
        for property in own.stored.iter().take(class.stored.len()) {
            let is_kept = |slot| property.is_readonly() && is_final(property) && !object.slot(slot).is_undef();
            if let Some(slot) = property.slot.filter(|&slot| !is_kept(slot)) {
                object.replace_slot(slot, Value::LAZY);
            }
        }
        finish_if_complete(object);
        self.settle()
    }

    /// Initialises an object if it is lazy, and returns the object that holds its properties.
    pub fn initialize_lazy(&mut self, object: &Object) -> Result<Object> {
        let object = past_proxies(object);
        let Some(initializer) = Initializer::of(&object) else { return Ok(object) };
        let before: Vec<_> = slots(&object).map(|slot| (slot, object.slot(slot))).collect();
        object.set_lazy_record(None);
        for slot in slots(&object).filter(|&slot| is_lazy_slot(&object, slot)) {
            object.replace_slot(slot, if initializer.is_proxy { Value::UNDEF } else { default_of(&object, slot) });
        }

        self.request.states.get::<Initializing>().0.push(object.id());
        let holders = object.ref_count();
        let result = self.call_target(&initializer.target, &[(&object).into()]);
        // What is left are the copy here and the caller's.
        let is_released = object.ref_count() < holders && object.ref_count() <= 2;
        self.request.states.get::<Initializing>().0.retain(|&id| id != object.id());

        let outcome = result.and_then(|result| match initializer.is_proxy {
            true => self.real_instance(&object, result).inspect(|instance| forward(&object, instance)),
            false if result.tag() == Tag::Null => {
                object.set_needs_destructor(Class::of(&object).magic.destruct.is_some());
                Ok(object.clone())
            }
            false => Err(self.error("TypeError", "Lazy object initializer must return NULL or no value")),
        });
        if outcome.is_err() {
            // A ghost goes back to what it was. A proxy keeps what its factory has put in it.
            let is_proxy = initializer.is_proxy;
            for (slot, value) in before.into_iter().filter(|(slot, _)| !is_proxy || object.slot(*slot).is_undef()) {
                object.replace_slot(slot, value);
            }
            self.readmit_references(&object);
            let mut record = initializer.into_record();
            object.dynamic_properties().filter(|_| is_proxy).into_iter().for_each(|leftovers| record.push(leftovers));
            object.set_lazy_record(Some(record));
        } else if is_released {
            drop(outcome);
            return Err(self.error("Error", "Lazy object was released during initialization"));
        }
        outcome
    }

    /// Gives the references that a failed initialisation has put back their properties' types again. Machine code
    /// relies on those, so a property whose reference has come to hold something else becomes lazy.
    fn readmit_references(&mut self, object: &Object) {
        for &property in &Class::of(object).stored {
            let Some(slot) = property.slot else { continue };
            let Some(reference) = object.slot(slot).into_reference() else { continue };
            if self.fits_type(&property.check, &reference.get()).unwrap_or(false) {
                self.constrain(&reference, property, Some(object));
            } else {
                object.replace_slot(slot, Value::LAZY);
            }
        }
    }

    /// Checks what a proxy's factory has returned.
    fn real_instance(&mut self, proxy: &Object, result: Value) -> Result<Object> {
        let name = proxy.display_name();
        let Some(instance) = result.as_object() else {
            let demand = "Lazy proxy factory must return an instance of a class compatible with ";
            return Err(self.error("TypeError", cat!(demand, name, ", ", result.describe(), " returned")));
        };
        if !can_stand_for(Class::of(proxy), Class::of(instance)) {
            let rule = ". The proxy must be a instance of the same class as the real instance, or a sub-class with no \
                        additional properties, and no overrides of the __destructor or __clone methods.";
            let real = cat!("The real instance class ", instance.display_name());
            return Err(self.error("TypeError", cat!(real, " is not compatible with the proxy class ", name, rule)));
        }
        if instance == proxy || instance.is_lazy() {
            return Err(self.error("Error", "Lazy proxy factory must return a non-lazy object"));
        }
        Ok(instance.clone())
    }

    /// Clones a lazy object. The clone of a proxy is a proxy of a clone.
    pub(crate) fn clone_lazy(&mut self, object: &Object, with: Option<&Array>) -> Result<Object> {
        let instance = self.initialize_lazy(object)?;
        if instance == *object {
            return self.clone_object(object, with);
        }
        let proxy = self.allocate_object(Class::of(object));
        proxy.set_needs_destructor(false);
        forward(&proxy, &self.clone_object(&instance, with)?);
        Ok(proxy)
    }
}
