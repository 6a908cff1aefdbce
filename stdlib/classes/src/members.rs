//! The methods and properties that a class or object has.

use foldhash::HashMap;
use howdah_bytecode::Modifiers;
use howdah_ext_api::linked::{Array, Context, Key, Object, Result, Str, Tag, Value, cat, number};
use howdah_interp::Vm;
use howdah_interp::class::{Class, ClassFlags};

use crate::hierarchy::{calling_scope, class_argument, class_meant_by};

howdah_ext_api::declarations!("members");

/// What `get_class_methods` gives, by the ids of the class and of the scope that asks.
#[derive(Default)]
struct MethodLists(HashMap<(u32, u32), Array>);

/// The class of a first argument that must be an object or a string, but need not name a class.
#[inline]
fn subject_class(cx: &mut Context, subject: &Value) -> Result<Option<&'static Class>> {
    match subject.as_object() {
        Some(object) => Ok(Some(Class::of(object))),
        None if subject.tag() == Tag::Str => class_meant_by(Vm::of(cx), subject),
        None => Err(cx.argument_type_error(1, "object|string", subject)),
    }
}

/// A table of properties as an array, where a name such as `"7"` is an integer key.
fn with_canonical_keys(properties: Array) -> Array {
    if properties.keys().all(|key| key.as_bytes().and_then(number::parse_index).is_none()) {
        return properties;
    }
    let mut array = Array::new();
    for (key, value) in &properties {
        array.set(&key.to_str(), value.clone());
    }
    array
}

impl Functions for Natives {
    fn get_object_vars(cx: &mut Context, object: &Object) -> Result<Array> {
        let vm = Vm::of(cx);
        vm.visible_properties(object, calling_scope(vm)).map(with_canonical_keys)
    }

    fn get_mangled_object_vars(cx: &mut Context, object: &Object) -> Result<Array> {
        let is_native = object.stand_in().is_some() || object.shown_properties().is_some();
        Ok(if is_native { cx.stored_properties(object) } else { Vm::of(cx).mangled_properties(object) })
    }

    fn get_class_vars(cx: &mut Context, name: &Str) -> Result<Array> {
        let Some(class) = Vm::of(cx).find_class(name)? else {
            return Err(cx.argument_exception("TypeError", 1, cat!("must be a valid class name, ", name, " given")));
        };
        let vm = Vm::of(cx);
        vm.initialize_statics(class)?;
        let scope = calling_scope(vm);
        let mut defaults = Array::new();
        for property in class.instance_then_static_properties() {
            if property.is_visible_from(scope) {
                let value = vm.property_default(property)?;
                defaults.set(&property.name, if value.is_undef() { Value::NULL } else { value });
            }
        }
        Ok(defaults)
    }

    fn get_class_methods(cx: &mut Context, object_or_class: &Value) -> Result<Array> {
        let class = class_argument(cx, object_or_class)?;
        let scope = calling_scope(Vm::of(cx));
        let list = cx
            .process_state::<MethodLists>()
            .0
            .entry((class.id, scope.map_or(u32::MAX, |scope| scope.id)))
            .or_insert_with(|| {
                let visible = class.methods.values().filter(|method| method.is_visible_from(scope));
                Array::immortal(None, visible.map(|method| Value::from(&method.name)).collect())
            });
        Ok(list.clone())
    }

    fn method_exists(cx: &mut Context, object_or_class: &Value, name: &Str) -> Result<bool> {
        let Some(class) = subject_class(cx, object_or_class)? else { return Ok(false) };
        Ok(match Vm::of(cx).method_named(class, name) {
            Some(method) => {
                object_or_class.tag() == Tag::Object
                    || !method.modifiers.contains(Modifiers::PRIVATE)
                    || method.scope == Some(class)
            }
            None => class.flags.contains(ClassFlags::CLOSURE) && name.eq_ignore_ascii_case(b"__invoke"),
        })
    }

    fn property_exists(cx: &mut Context, object_or_class: &Value, name: &Str) -> Result<bool> {
        let Some(class) = subject_class(cx, object_or_class)? else { return Ok(false) };
        let Some(object) = object_or_class.as_object().filter(|_| class.property(name).is_none()) else {
            return Ok(class.property(name).is_some());
        };
        if object.has_elements_as_properties() && cx.call_method(object, "offsetExists", &[name.into()])?.to_bool() {
            return Ok(true);
        }
        // An ancestor finds its own private property, for as long as that has a value.
        let own = calling_scope(Vm::of(cx)).filter(|&scope| class.is_a(scope)).and_then(|scope| scope.property(name));
        if let Some(slot) = own.and_then(|property| property.slot) {
            return Ok(!cx.initialize_object(object)?.slot(slot).is_undef());
        }
        Ok(cx.initialize_object(object)?.dynamic_properties().is_some_and(|table| table.contains_key(Key::Str(name))))
    }
}
