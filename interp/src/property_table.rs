//! An object as a table of all its properties, whatever their visibility: for dumps, casts and comparison.

use howdah_bytecode::{ClassKind, Modifiers};
use howdah_ext_api::linked::{Context, Property, Visibility};
use howdah_value::{Array, Key, Object, Result, Str, Value, View, cat};

use crate::Vm;
use crate::class::{Class, ClassFlags};
use crate::type_check::Coercion;

/// What comparison gives for values that have no order.
pub(crate) const UNORDERED: i32 = 1;

/// Splits a name as `(array)` and `serialize` spell it into its class, or `*`, and the name proper.
pub(crate) fn unmangle(name: &Str) -> (Option<&[u8]>, Str) {
    let split = name.strip_prefix(b"\0").and_then(|rest| Some((rest, rest.iter().rposition(|&byte| byte == 0)?)));
    split.map_or((None, name.clone()), |(rest, end)| (Some(&rest[..end]), Str::new(&rest[end + 1..])))
}

fn visibility_of(property: &crate::class::Property) -> Visibility {
    match property.modifiers {
        modifiers if modifiers.contains(Modifiers::PRIVATE) => Visibility::Private(property.class.name().clone()),
        modifiers if modifiers.contains(Modifiers::PROTECTED) => Visibility::Protected,
        _ => Visibility::Public,
    }
}

fn public_properties(table: &Array) -> impl Iterator<Item = Property> {
    table.iter().map(|(key, value)| Property {
        name: key.to_str(),
        visibility: Visibility::Public,
        value: value.clone(),
        missing_type: None,
    })
}

impl Vm {
    /// What a builtin's `__properties` gives. It fails only when the request is ending.
    pub(crate) fn computed_properties(&mut self, object: &Object) -> Option<Array> {
        self.call_method(Class::of(object).magic.properties?, object, &[]).ok()?.into_array()
    }

    /// Every stored property in order.
    pub(crate) fn own_properties(&mut self, object: &Object) -> Vec<Property> {
        if Class::of(object).flags.contains(ClassFlags::HIDES_PROPERTIES) {
            return Vec::new();
        }
        // Building a trace fails only when the request is ending.
        let _ = self.complete_trace(object);
        let object = &crate::lazy::past_proxies(object);
        let declared = Class::of(object).stored.iter().filter_map(|property| {
            let value = object.slot(property.slot?);
            let is_missing = value.is_undef();
            let missing_type = is_missing.then(|| Str::new(&property.declaration.ty.spelling()));
            (!is_missing || property.check.is_declared()).then(|| Property {
                name: property.name.clone(),
                visibility: visibility_of(property),
                value,
                missing_type,
            })
        });
        let dynamic = object.dynamic_properties().or_else(|| crate::lazy::leftovers(object));
        declared.chain(dynamic.iter().flat_map(public_properties)).collect()
    }

    /// What dumps and casts show: the stored properties with those that a native state adds, or its stand-in's.
    pub fn all_properties(&mut self, object: &Object) -> Vec<Property> {
        match object.stand_in().as_ref().map(Value::view) {
            Some(View::Object(other)) => return self.own_properties(other),
            Some(View::Array(entries)) => return public_properties(entries).collect(),
            _ => {}
        }
        let (mut properties, object) = (self.own_properties(object), &crate::lazy::past_proxies(object));
        for table in [object.shown_properties(), self.computed_properties(object)].iter().flatten() {
            properties.extend(public_properties(table));
        }
        properties
    }

    /// The properties that have a value, read through their hooks. A lazy object is initialised first.
    pub(crate) fn hooked_properties(&mut self, object: &Object) -> Result<Vec<Property>> {
        let (class, holder) = (Class::of(object), self.initialize_lazy(object)?);
        let mut properties = Vec::new();
        let mut stored = self.all_properties(&holder);
        if class.flags.contains(ClassFlags::HAS_HOOKS) {
            for property in class.readable_properties() {
                let (name, visibility) = (property.name.clone(), visibility_of(property));
                stored.retain(|other| other.name != name || other.visibility != visibility);
                let value = match property.get_hook {
                    Some(hook) => self.call_method(hook, object, &[])?,
                    None => property.stored_in(&holder),
                };
                properties.push(Property { name, visibility, value, missing_type: None });
            }
            properties.append(&mut stored);
        } else {
            properties = stored;
        }
        properties.retain(|property| !property.value.is_undef());
        Ok(properties)
    }

    /// The initialised properties under their mangled names.
    pub fn mangled_properties(&mut self, object: &Object) -> Array {
        let mut table = Array::new();
        for Property { name, visibility, value, .. } in self.all_properties(object) {
            let name = match visibility {
                Visibility::Public => name,
                Visibility::Protected => Str::concat(&[b"\0*\0", &name]),
                Visibility::Private(class) => Str::concat(&[b"\0", &class, b"\0", &name]),
            };
            // The listing holds one count of a reference, and the object another.
            let is_shared = value.as_reference().is_some_and(|reference| reference.ref_count() > 2);
            if !value.is_undef() {
                table.set(&name, if is_shared { value } else { value.into_unref() });
            }
        }
        table
    }

    /// `(object)`.
    pub fn cast_to_object(&mut self, value: Value) -> Result<Object> {
        let mut properties = Array::new();
        match value.view() {
            View::Object(object) => return Ok(object.clone()),
            View::Null => {}
            View::Array(array) if !array.is_empty() && array.keys().all(|key| key.as_int().is_none()) => {
                properties = array.clone()
            }
            View::Array(array) => {
                array.iter().for_each(|(key, value)| properties.set(Key::Str(&key.to_str()), value.clone_element()))
            }
            _ => properties.set("scalar", value.clone()),
        }
        let class = self.std_class();
        let object = self.allocate_object(class);
        object.replace_dynamic_properties((!properties.is_empty()).then_some(properties));
        Ok(object)
    }

    /// Sets a property as `unserialize` does.
    pub(crate) fn restore_mangled_property(&mut self, object: &Object, mangled: &Str, value: Value) -> Result {
        let class = Class::of(object);
        let (owner, name) = unmangle(mangled);
        let private = owner.and_then(|owner| {
            let mut stored = class.stored.iter();
            stored.find(|property| property.name == name && property.class.name().eq_ignore_ascii_case(owner))
        });
        let is_own = owner.is_none_or(|owner| owner == b"*" || class.name().eq_ignore_ascii_case(owner));
        let declared = private.or_else(|| class.properties.get(&name).filter(|_| is_own));
        let Some(property) = declared.filter(|property| !property.modifiers.contains(Modifiers::STATIC)) else {
            return self.restore_dynamic_property(object, mangled, &name, value);
        };
        let subject = || cat!(property.class.display_name(), "::$", name);
        let Some(slot) = property.slot else {
            return Err(self.unbacked(object, property, crate::property::Access::Write));
        };
        if value.is_undef() {
            object.replace_slot(slot, value);
            return Ok(());
        }
        let plain = value.clone_unref();
        let Some(fitted) = self.coerce(&property.check, &plain, Coercion::Strict)? else {
            let expected = property.check.spelling(None);
            return Err(self.error(
                "TypeError",
                cat!("Cannot assign ", plain.describe(), " to property ", subject(), " of type ", expected),
            ));
        };
        if let Some(reference) = value.as_reference().filter(|_| property.check.is_declared()) {
            self.admit_reference(reference, property, Some(object))?;
        }
        object.replace_slot(slot, if value.as_reference().is_some() { value } else { fitted });
        Ok(())
    }

    fn restore_dynamic_property(&mut self, object: &Object, mangled: &Str, name: &Str, value: Value) -> Result {
        if object.dynamic_properties().is_none_or(|table| !table.contains_key(Key::Str(mangled))) {
            self.allow_dynamic_property(object, name)?;
        }
        let mut properties = object.replace_dynamic_properties(None).unwrap_or_default();
        *properties.data_field(Key::Str(mangled)) = value;
        object.replace_dynamic_properties(Some(properties));
        Ok(())
    }

    /// `<=>` on two distinct objects.
    pub(crate) fn compare_distinct_objects(&mut self, left: &Object, right: &Object) -> Result<i32> {
        if let Some(order) = left.compare_natively(right) {
            return Ok(order);
        }
        let class = Class::of(left);
        if class != Class::of(right) || class.kind == ClassKind::Enum {
            return Ok(UNORDERED);
        }
        if class.flags.contains(ClassFlags::CLOSURE) {
            return Ok(if self.wrap_same_callable(left, right) { 0 } else { UNORDERED });
        }
        self.check_native_stack()?;
        if !self.request.compared_objects.insert(left.id()) {
            return Err(self.error("Error", "Nesting level too deep - recursive dependency?"));
        }
        let order = self.compare_properties(left, right);
        self.request.compared_objects.remove(&left.id());
        order
    }

    /// Whether two closures were made from the same function or method.
    fn wrap_same_callable(&mut self, left: &Object, right: &Object) -> bool {
        let (Some(left), Some(right)) = (self.closure_target(left), self.closure_target(right)) else { return false };
        !left.func.is_closure()
            && std::ptr::eq(left.func, right.func)
            && left.this.payload() == right.this.payload()
            && left.magic_name == right.magic_name
    }

    fn compare_properties(&mut self, left: &Object, right: &Object) -> Result<i32> {
        let (left, right) = (&self.initialize_lazy(left)?, &self.initialize_lazy(right)?);
        self.complete_trace(left)?;
        self.complete_trace(right)?;
        if left
            .dynamic_properties()
            .or_else(|| right.dynamic_properties())
            .or_else(|| left.shown_properties())
            .is_some()
            || left.stand_in().is_some()
        {
            let [left, right] = [left, right].map(|object| {
                let real = object.stand_in().map(|_| (self as &mut Context).stored_properties(object));
                Value::from(Array::from_iter([self.mangled_properties(object), real.unwrap_or_default()]))
            });
            return left.compare(&right, self);
        }
        for slot in Class::of(left).stored.iter().filter_map(|property| property.slot) {
            let (left, right) = (left.slot(slot), right.slot(slot));
            let order = if left.is_undef() || right.is_undef() {
                i32::from(left.is_undef() != right.is_undef())
            } else {
                left.compare(&right, self)?
            };
            if order != 0 {
                return Ok(order);
            }
        }
        Ok(0)
    }
}
