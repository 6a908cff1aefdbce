//! Assigning, unsetting and reaching into an instance's properties.

use howdah_bytecode::{Modifiers, Op};
use howdah_value::{Key, Object, Result, Str, Tag, Throw, Value, cat};

use super::{Access, Found, dynamic_value, is_element, lookup};
use crate::Vm;
use crate::call::scope_name;
use crate::class::{Class, ClassFlags, Property};
use crate::element::Offset;
use crate::path::Purpose;

/// Where a property's value is, for changing it in place.
pub(crate) enum Container {
    Declared(&'static Property, u32),
    Dynamic,
    /// What a hook or `__get` returned, or an object in a property that is itself not writable.
    Temporary(Value),
    /// There is nothing to unset in it.
    Missing,
}

impl Vm {
    /// The error for a write that a property's `set` visibility forbids.
    pub(super) fn not_writable(&mut self, property: &Property, verb: &str, scope: Option<&'static Class>) -> Throw {
        let visibility = match property.modifiers.contains(Modifiers::PRIVATE_SET) {
            true => " private(set)",
            false if property.is_readonly() => " protected(set) readonly",
            false => " protected(set)",
        };
        self.error(
            "Error",
            cat!("Cannot ", verb, visibility, " property ", property.label(), " from ", scope_name(scope)),
        )
    }

    /// The entry that lets a clone's readonly property be changed once more.
    fn permit(&mut self, object: &Object, property: &Property) -> Option<&mut (usize, u32)> {
        let wanted = (object.address(), property.slot?);
        self.request.guards.reinitialisable.iter_mut().find(|entry| **entry == wanted)
    }

    fn spend_permit(&mut self, object: &Object, property: &Property) {
        self.permit(object, property).into_iter().for_each(|permit| permit.0 = 0);
    }

    /// Checks that a scope may assign or unset a declared property, which has a value or not.
    fn check_writable(
        &mut self,
        object: &Object,
        property: &Property,
        is_set: bool,
        verb: &str,
        scope: Option<&'static Class>,
    ) -> Result {
        if property.is_readonly() && is_set && self.permit(object, property).is_none() {
            return Err(self.error("Error", cat!("Cannot ", verb, " readonly property ", property.label())));
        }
        if property.is_writable_from(scope) { Ok(()) } else { Err(self.not_writable(property, verb, scope)) }
    }

    pub(crate) fn allow_dynamic_property(&mut self, object: &Object, name: &Str) -> Result {
        let flags = Class::of(object).flags;
        let label = || cat!("dynamic property ", object.display_name(), "::$", name);
        if flags.contains(ClassFlags::FORBIDS_DYNAMIC_PROPERTIES) {
            Err(self.error("Error", cat!("Cannot create ", label())))
        } else if flags.contains(ClassFlags::ALLOWS_DYNAMIC_PROPERTIES) {
            Ok(())
        } else {
            let holders = object.ref_count();
            self.deprecated(cat!("Creation of ", label(), " is deprecated"))?;
            // The handler may have let go of the object.
            if holders > 1 && object.ref_count() == 1 {
                Err(self.error("Error", cat!("Cannot create ", label())))
            } else {
                Ok(())
            }
        }
    }

    /// `$object->name = $value`. Returns the value as the property's type took it.
    pub fn write_property(
        &mut self,
        object: &Object,
        name: &Str,
        value: Value,
        scope: Option<&'static Class>,
    ) -> Result<Value> {
        self.require_complete(object, "modify a property")?;
        let class = Class::of(object);
        let found = lookup(class, name, scope);
        if is_element(found, object, name) {
            return self.call_offset(object, Offset::Set, &[name.into(), value.clone()]).map(|_| value);
        }
        if self.is_deferred(object, name, found, Access::Write) {
            if let Found::Declared(property) = found {
                self.check_writable(object, property, false, "modify", scope)?;
            }
            return self.deferred(object, |vm, instance| vm.write_property(instance, name, value, scope));
        }
        let magic = self.unguarded(class.magic.set, object, name);
        match (found, magic) {
            (Found::Declared(property), _) if !property.is_assignable() => {
                let message = cat!("Cannot set read-only property ", object.display_name(), "::$", name);
                return Err(self.error("ReflectionException", message));
            }
            (Found::Declared(property), _) => {
                let old = property.slot.map_or(Value::NULL, |slot| object.slot(slot));
                if magic.is_none() || !old.is_unset() {
                    self.check_writable(object, property, !old.is_undef(), "modify", scope)?;
                    drop(old);
                    return self
                        .write_declared(object, property, value)
                        .inspect(|_| self.spend_permit(object, property));
                }
            }
            (Found::Hidden(_) | Found::Mangled, Some(_)) => {}
            _ => {
                if magic.is_none() {
                    self.check_undeclared(found, object, name)?;
                }
                let exists = dynamic_value(object, name).is_some();
                if exists || magic.is_none() {
                    if !exists {
                        self.allow_dynamic_property(object, name)?;
                    }
                    let slot = self.reach_dynamic_slot(object, name)?;
                    return self.store(slot, None, value);
                }
            }
        }
        self.call_magic(magic.expect("only `__set` is left"), object, name, Some(value.clone())).map(|_| value)
    }

    /// After `++` or `--` has thrown, PHP still stores what `__get` gave, where that calls no setter.
    pub(crate) fn keep_fetched(&mut self, object: &Object, name: &Str, value: Value, scope: Option<&'static Class>) {
        let class = Class::of(object);
        if class.magic.set.is_none() && matches!(lookup(class, name, scope), Found::Dynamic) && !object.is_lazy() {
            // The caller is throwing already.
            let _ = self.interject(|vm| vm.write_property(object, name, value, scope).map(drop));
        }
    }

    fn write_declared(&mut self, object: &Object, property: &'static Property, value: Value) -> Result<Value> {
        match (self.hook_to_call(property.set_hook, object, property), property.slot) {
            // A builtin's hook stands for a plain property, whose type is checked as any other's.
            (Some(hook), _) if hook.native.is_some() => {
                let value = self.coerce_for(property, &value, "")?;
                self.call_method(hook, object, std::slice::from_ref(&value)).map(|_| value)
            }
            (Some(hook), _) => {
                // An assignment passes its value as a call would, under its own file's `strict_types`.
                let is_assigned = self.frame.and_then(crate::FramePtr::instruction).is_some();
                let flags = if is_assigned { crate::FrameFlags::empty() } else { crate::FrameFlags::FROM_NATIVE };
                self.call_with_flags(&crate::Target::method(hook, object), std::slice::from_ref(&value), flags)
                    .map(|_| value)
            }
            (None, Some(slot)) => self.store(object.slots_ptr().wrapping_add(slot as usize), Some(property), value),
            (None, None) if property.class.unit.is_builtin() => Err(self
                .error("Error", cat!("Cannot modify readonly property ", object.display_name(), "::$", property.name))),
            (None, None) => Err(self.unbacked(object, property, Access::Write)),
        }
    }

    /// `unset($object->name)`.
    pub fn unset_property(&mut self, object: &Object, name: &Str, scope: Option<&'static Class>) -> Result {
        self.require_complete(object, "modify a property")?;
        let class = Class::of(object);
        let found = lookup(class, name, scope);
        match found {
            _ if is_element(found, object, name) => {
                return self.call_offset(object, Offset::Unset, &[name.into()]).map(drop);
            }
            _ if self.is_deferred(object, name, found, Access::Unset) => {
                return self.deferred(object, |vm, instance| vm.unset_property(instance, name, scope));
            }
            Found::Declared(property) => {
                let Some(slot) = property.slot.filter(|_| property.get_hook.is_none() && property.set_hook.is_none())
                else {
                    return Err(
                        self.error("Error", cat!("Cannot unset hooked property ", object.display_name(), "::$", name))
                    );
                };
                let old = object.slot(slot);
                if !old.is_unset() || self.unguarded(class.magic.unset, object, name).is_none() {
                    self.check_writable(object, property, !old.is_undef(), "unset", scope)?;
                    self.spend_permit(object, property);
                    object.replace_slot(slot, Value::UNSET);
                    return Ok(());
                }
            }
            Found::Dynamic | Found::Static => {
                self.check_undeclared(found, object, name)?;
                // SAFETY: no other borrow of the table is live.
                if unsafe { &mut *object.dynamic_ptr() }
                    .as_mut()
                    .and_then(|table| table.remove(Key::Str(name)))
                    .is_some()
                {
                    return Ok(());
                }
            }
            Found::Hidden(_) | Found::Mangled => {}
        }
        match self.unguarded(class.magic.unset, object, name) {
            Some(unset) => self.call_magic(unset, object, name, None).map(drop),
            None if matches!(found, Found::Static) => Ok(()),
            None => self.check_undeclared(found, object, name),
        }
    }

    /// Whether an update can work on the property's storage, and need not read it and then write it.
    pub(crate) fn is_plain_property(&self, object: &Object, name: &Str, scope: Option<&'static Class>) -> bool {
        let class = Class::of(object);
        let lacks_magic = self.unguarded(class.magic.get, object, name).is_none();
        match lookup(class, name, scope) {
            found if object.is_lazy() || is_element(found, object, name) => false,
            Found::Declared(property) => {
                let may_change = super::PropertyCache::of(property, scope).may_write() || !property.is_assignable();
                let is_ordinary = property.get_hook.is_none() && may_change;
                is_ordinary && property.slot.is_some_and(|slot| lacks_magic || !object.slot(slot).is_undef())
            }
            Found::Dynamic | Found::Static => lacks_magic || dynamic_value(object, name).is_some(),
            Found::Hidden(_) | Found::Mangled => lacks_magic,
        }
    }

    /// Finds a property in order to change what it holds, or if `is_whole`, to refer to it.
    /// A proxy is replaced by the instance that has the property.
    pub(crate) fn property_container(
        &mut self,
        object: &mut Object,
        name: &Str,
        scope: Option<&'static Class>,
        purpose: Purpose,
        is_whole: bool,
    ) -> Result<Container> {
        self.require_complete(object, "modify a property")?;
        let class = Class::of(object);
        let found = lookup(class, name, scope);
        if is_element(found, object, name) {
            let get = self.offset_method(object, Offset::Get)?;
            return self.call_for_reference(get, object, &[name.into()]).map(Container::Temporary);
        }
        if self.is_deferred(object, name, found, Access::Change) {
            return self.deferred(&object.clone(), |vm, instance| {
                *object = instance.clone();
                vm.property_container(object, name, scope, purpose, is_whole)
            });
        }
        let object = &*object;
        let magic = self.unguarded(class.magic.get, object, name);
        match (found, magic) {
            (Found::Declared(property), _) => {
                let old = property.slot.map_or(Value::NULL, |slot| object.slot(slot));
                if magic.is_none() || !old.is_unset() || !property.is_readonly() && !property.is_writable_from(scope) {
                    return self.declared_container(object, property, scope, purpose, is_whole);
                }
            }
            (Found::Hidden(_) | Found::Mangled, Some(_)) => {}
            _ => {
                self.check_undeclared(found, object, name)?;
                match (dynamic_value(object, name), magic, purpose) {
                    (Some(_), ..) => return Ok(Container::Dynamic),
                    (None, Some(_), _) => {}
                    (None, None, Purpose::Unset) => return Ok(Container::Missing),
                    (None, None, _) => {
                        self.allow_dynamic_property(object, name)?;
                        if purpose == Purpose::Update {
                            self.warn_undefined_property(object, name)?;
                        }
                        return Ok(Container::Dynamic);
                    }
                }
            }
        }
        let get = magic.expect("only `__get` is left");
        let value = self.call_magic(get, object, name, None)?;
        if !matches!(value.tag(), Tag::Ref | Tag::Object) {
            self.notice(cat!(
                "Indirect modification of overloaded property ",
                object.display_name(),
                "::$",
                name,
                " has no effect"
            ))?;
        }
        self.fit_magic_result(get, value, found).map(Container::Temporary)
    }

    fn declared_container(
        &mut self,
        object: &Object,
        property: &'static Property,
        scope: Option<&'static Class>,
        purpose: Purpose,
        is_whole: bool,
    ) -> Result<Container> {
        let is_hooked = self.hook_to_call(property.get_hook.or(property.set_hook), object, property).is_some();
        let Some(slot) = property.slot.filter(|_| !is_hooked) else {
            let value = match property.get_hook {
                Some(hook) => self.call_for_reference(hook, object, &[])?,
                None => self.read_property(object, &property.name, scope)?,
            };
            return match value.tag() {
                Tag::Ref | Tag::Object => Ok(Container::Temporary(value)),
                Tag::Null if property.class.unit.is_builtin() => Ok(Container::Temporary(value)),
                _ => {
                    let name = cat!(object.display_name(), "::$", property.name);
                    let throw = self.error("Error", cat!("Indirect modification of ", name, " is not allowed"));
                    let is_bound = is_whole && property.get_hook.is_some() && self.is_running(Op::BindPath);
                    Err(if is_bound {
                        self.error("Error", "Cannot assign by reference to overloaded object")
                    } else {
                        throw
                    })
                }
            };
        };
        let value = object.slot(slot);
        match purpose {
            Purpose::Unset if value.is_undef() => return Ok(Container::Missing),
            Purpose::Update if value.is_undef() && property.check.is_declared() => {
                return Err(self.uninitialized(property));
            }
            Purpose::Update if value.is_undef() => self.warn_undefined_property(object, &property.name)?,
            _ => {}
        }
        if !property.is_readonly() && property.is_writable_from(scope) {
            Ok(Container::Declared(property, slot))
        } else if value.tag() == Tag::Object {
            Ok(Container::Temporary(value))
        } else if property.is_readonly() {
            Err(self.error("Error", cat!("Cannot indirectly modify readonly property ", property.label())))
        } else {
            Err(self.not_writable(property, "indirectly modify", scope))
        }
    }

    pub(crate) fn is_running(&self, op: Op) -> bool {
        self.frame.and_then(crate::FramePtr::instruction).is_some_and(|instruction| instruction.op == op)
    }
}
