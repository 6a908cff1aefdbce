//! `ReflectionProperty`.

use howdah_bytecode::{Initializer, Modifiers, Type, TypeMask};
use howdah_ext_api::linked::{Array, Context, Key, Object, Result, Str, This, Value, cat};
use howdah_interp::class::{Class, Property};
use howdah_interp::{Coercion, Func, Vm, lazy};

use crate::attribute::{AttributeTarget, Attributed};
use crate::class::ClassSubject;
use crate::describe;
use crate::function::Function;
use crate::lazy::require_instance;
use crate::reflector::*;
use crate::types::TypeSubject;

howdah_ext_api::declarations!("property");

type PropertyState = State<PropertySubject>;

/// A property, with the class that it was found in.
#[derive(Clone)]
pub(crate) enum PropertySubject {
    Declared(&'static Class, &'static Property),
    Dynamic(&'static Class, Str),
}

impl Subject for PropertySubject {
    fn reflector_class(&self) -> &'static str {
        "ReflectionProperty"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.name().clone()), Some(self.declaring_class().name().clone())]
    }
}

impl PropertySubject {
    pub fn require(cx: &mut Context, owner: &ClassSubject, name: &Str) -> Result<Self> {
        owner
            .find_property(cx, name)?
            .ok_or_else(|| exception(cx, cat!("Property ", owner.class.name(), "::$", name, " does not exist")))
    }

    pub fn declared(&self) -> Option<&'static Property> {
        if let Self::Declared(_, property) = self { Some(property) } else { None }
    }

    pub fn name(&self) -> &Str {
        match self {
            Self::Declared(_, property) => &property.name,
            Self::Dynamic(_, name) => name,
        }
    }

    fn found_in(&self) -> &'static Class {
        let (Self::Declared(class, _) | Self::Dynamic(class, _)) = self;
        class
    }

    fn declaring_class(&self) -> &'static Class {
        self.declared().map_or(self.found_in(), |property| property.class)
    }

    pub fn modifiers(&self) -> Modifiers {
        self.declared().map_or(Modifiers::PUBLIC, |property| property.modifiers - Modifiers::PUBLIC_SET)
    }

    fn is(&self, modifier: Modifiers) -> bool {
        self.modifiers().contains(modifier)
    }

    fn mangled_name(&self) -> Str {
        match self.modifiers() {
            modifiers if modifiers.contains(Modifiers::PUBLIC) => self.name().clone(),
            modifiers if modifiers.contains(Modifiers::PROTECTED) => Str::concat(&[b"\0*\0", self.name()]),
            _ => Str::concat(&[b"\0", self.declaring_class().name(), b"\0", self.name()]),
        }
    }

    fn type_in_scope(&self, ty: &Type) -> Option<TypeSubject> {
        let property = self.declared()?;
        let is_written_here =
            property.class.declaration.properties.as_ptr_range().contains(&std::ptr::from_ref(property.declaration));
        TypeSubject::of(ty, Some(property.class).filter(|_| is_written_here))
    }

    pub fn ty(&self) -> Option<TypeSubject> {
        self.type_in_scope(&self.declared()?.declaration.ty)
    }

    fn settable_type(&self) -> Option<TypeSubject> {
        match self.declared()?.set_hook {
            Some(hook) => self.type_in_scope(&hook.declaration.params.first()?.ty),
            None if self.is(Modifiers::VIRTUAL) => {
                Some(TypeSubject(Type { mask: TypeMask::NEVER, classes: Vec::new() }))
            }
            None => self.ty(),
        }
    }

    /// Its default as written. An untyped property has one even if it says none.
    pub fn default(&self) -> Option<&'static Initializer> {
        static NULL: Initializer = Initializer::Literal(howdah_bytecode::Constant::Null);
        let declaration = self.declared()?.declaration;
        let is_implied = !declaration.ty.is_declared() && !self.is(Modifiers::VIRTUAL);
        declaration.default.as_ref().or(is_implied.then_some(&NULL))
    }

    /// Each hook that it has, with its name.
    pub fn hooks(&self) -> impl Iterator<Item = (&'static str, &'static Func)> {
        let hooks = self.declared().map(|property| [("get", property.get_hook), ("set", property.set_hook)]);
        hooks.into_iter().flatten().filter_map(|(name, hook)| Some((name, hook?)))
    }

    /// The hook that a `PropertyHookType` stands for.
    fn hook(&self, cx: &mut Context, kind: &Object) -> Result<Option<Function>> {
        let kind = cx.get_property(kind, &"value".into(), None)?;
        let hook = self.hooks().find(|(name, _)| kind.as_str().is_some_and(|kind| kind.as_bytes() == name.as_bytes()));
        Ok(hook.map(|(_, func)| Function::method(func, self.found_in())))
    }

    fn instance<'a>(&self, cx: &mut Context, object: Option<&'a Object>) -> Result<&'a Object> {
        let object =
            object.ok_or_else(|| cx.argument_exception("TypeError", 1, "must be provided for instance properties"))?;
        if !Class::of(object).is_a(self.declaring_class()) {
            return Err(exception(cx, "Given object is not an instance of the class this property was declared in"));
        }
        Ok(object)
    }

    /// The property as an instance's own class has it, which may have added hooks.
    fn as_seen_in(&self, object: &Object) -> Option<&'static Property> {
        let own = self.declared().filter(|own| self.is(Modifiers::PRIVATE) && Class::of(object).is_a(own.class));
        own.or_else(|| Class::of(object).property(self.name()))
    }

    fn refuse_static(&self, cx: &mut Context, method: &str) -> Result {
        if self.is(Modifiers::STATIC) {
            Err(exception(cx, cat!("May not use ", method, " on static properties")))
        } else {
            Ok(())
        }
    }

    fn read(&self, cx: &mut Context, object: &Object) -> Result<Value> {
        Vm::of(cx).read_property(object, self.name(), Some(self.declaring_class())).map(Value::into_unref)
    }

    fn write(&self, cx: &mut Context, object: &Object, value: &Value) -> Result {
        Vm::of(cx).write_property(object, self.name(), value.clone(), Some(self.declaring_class())).map(drop)
    }

    /// Writes past a `set` hook.
    fn write_raw(&self, cx: &mut Context, object: &Object, value: &Value) -> Result {
        let hooked = self.as_seen_in(object).filter(|property| property.set_hook.is_some());
        let Some(property) = hooked else { return self.write(cx, object, value) };
        let name = full_name(object, property);
        let slot = property.slot.ok_or_else(|| cx.error("Error", cat!("Must not write to virtual property ", name)))?;
        let coerced = Vm::of(cx).coerce(&property.check, value, Coercion::Weak)?.ok_or_else(|| {
            let (given, expected) = (value.type_or_class_name(), property.check.spelling(None));
            cx.error("TypeError", cat!("Cannot assign ", given, " to property ", name, " of type ", expected))
        })?;
        holder_of(cx, object, slot)?.replace_slot(slot, coerced);
        Ok(())
    }

    /// The object and slot in which a method that controls laziness finds the property.
    fn lazy_place(&self, cx: &mut Context, object: &Object, method: &str) -> Result<(Object, u32)> {
        require_instance(cx, self.found_in(), object)?;
        let holder = lazy::past_proxies(object);
        let kind = match self.declared().and_then(|_| self.as_seen_in(&holder)) {
            _ if self.is(Modifiers::STATIC) => "static",
            None => "dynamic",
            Some(&Property { slot: Some(slot), .. }) => return Ok((holder, slot)),
            Some(_) => "virtual",
        };
        let name = cat!(self.found_in().name(), "::$", self.name());
        Err(exception(cx, cat!("Can not use ", method, " on ", kind, " property ", name)))
    }

    fn write_static(&self, cx: &mut Context, first: &Value, second: Option<&Value>) -> Result {
        let (vm, method) = (Vm::of(cx), "Calling ReflectionProperty::setValue() with ");
        if second.is_none() {
            vm.deprecated(cat!(method, "a single argument is deprecated"))?;
        } else if !first.is_null() && first.as_object().is_none() {
            vm.deprecated(cat!(method, "a 1st argument which is not null or an object is deprecated"))?;
        }
        vm.write_static(self.found_in(), self.name(), second.unwrap_or(first).clone(), Some(self.declaring_class()))
    }
}

/// The object whose slot has a property's value, which for a lazy property takes initialisation.
fn holder_of(cx: &mut Context, object: &Object, slot: u32) -> Result<Object> {
    let holder = if lazy::is_lazy_slot(object, slot) { cx.initialize_object(object)? } else { object.clone() };
    // A proxy's class may have moved the property to a slot that its instance lacks.
    Ok(if slot < holder.layout().slot_count() { holder } else { object.clone() })
}

fn full_name(object: &Object, property: &Property) -> Vec<u8> {
    cat!(object.display_name(), "::$", property.name)
}

impl ReflectionPropertyMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, PropertyState>, class: &Value, name: &Str) -> Result {
        let owner = ClassSubject { class: class_meant_by(cx, class)?, instance: class.as_object().cloned() };
        PropertySubject::require(cx, &owner, name).map(|property| property.attach(this.object()))
    }

    getters! { PropertyState, it;
        get_name -> Str = it.name().clone();
        get_mangled_name -> Str = it.mangled_name();
        is_public -> bool = it.is(Modifiers::PUBLIC);
        is_private -> bool = it.is(Modifiers::PRIVATE);
        is_protected -> bool = it.is(Modifiers::PROTECTED);
        is_private_set -> bool = it.is(Modifiers::PRIVATE_SET);
        is_protected_set -> bool = it.is(Modifiers::PROTECTED_SET);
        is_static -> bool = it.is(Modifiers::STATIC);
        is_read_only -> bool = it.is(Modifiers::READONLY);
        is_abstract -> bool = it.is(Modifiers::ABSTRACT);
        is_virtual -> bool = it.is(Modifiers::VIRTUAL);
        is_final -> bool = it.is(Modifiers::FINAL);
        is_default -> bool = it.declared().is_some();
        is_dynamic -> bool = it.declared().is_none();
        is_promoted -> bool = it.declared().is_some_and(|property| property.declaration.is_promoted);
        get_modifiers -> i64 = it.modifiers().bits().into();
        get_doc_comment -> Option<Str> =
            it.declared().and_then(|property| doc_comment(property.unit, &property.declaration.annotations));
        has_type -> bool = it.declared().is_some_and(|property| property.check.is_declared());
        has_default_value -> bool = it.default().is_some();
        has_hooks -> bool = it.hooks().next().is_some();
    }

    methods! { PropertyState;
        fn to_string(cx, it) -> Str {
            describe::text(cx, |writer| writer.property(&it, ""))
        }

        fn get_value(cx, it, object: Option<&Object>) -> Value {
            if it.is(Modifiers::STATIC) {
                return Vm::of(cx)
                    .read_static(it.found_in(), it.name(), Some(it.declaring_class()))
                    .map(Value::into_unref);
            }
            it.instance(cx, object).and_then(|object| it.read(cx, object))
        }

        fn set_value(cx, it, first: &Value, second: Option<&Value>) -> () {
            match (first.as_object(), second) {
                _ if it.is(Modifiers::STATIC) => it.write_static(cx, first, second),
                (Some(object), Some(value)) => it.write(cx, object, value),
                (None, Some(_)) => Err(cx.argument_type_error(1, "object", first)),
                (_, None) => Err(cx.error(
                    "ArgumentCountError",
                    "ReflectionProperty::setValue() expects exactly 2 arguments, 1 given",
                )),
            }
        }

        fn get_raw_value(cx, it, object: &Object) -> Value {
            it.instance(cx, Some(object))?;
            it.refuse_static(cx, "getRawValue")?;
            let Some(property) = it.as_seen_in(object).filter(|property| property.get_hook.is_some()) else {
                return it.read(cx, object);
            };
            let value = property.slot.map(|slot| Ok(holder_of(cx, object, slot)?.slot(slot).into_unref()));
            match value.transpose()? {
                None => {
                    Err(cx.error("Error", cat!("Must not read from virtual property ", full_name(object, property))))
                }
                Some(value) if value.is_undef() => {
                    let name = property.label();
                    Err(cx.error("Error", cat!("Typed property ", name, " must not be accessed before initialization")))
                }
                Some(value) => Ok(value),
            }
        }

        fn set_raw_value(cx, it, object: &Object, value: &Value) -> () {
            it.refuse_static(cx, "setRawValue")?;
            it.write_raw(cx, object, value)
        }

        fn set_raw_value_without_lazy_initialization(cx, it, object: &Object, value: &Value) -> () {
            let (holder, slot) = it.lazy_place(cx, object, "setRawValueWithoutLazyInitialization")?;
            let was_lazy = lazy::is_lazy_slot(&holder, slot);
            if was_lazy {
                holder.replace_slot(slot, Value::UNDEF);
            }
            let outcome = it.write_raw(cx, &holder, value);
            if was_lazy && holder.is_lazy() && holder.slot(slot).is_undef() {
                holder.replace_slot(slot, Value::LAZY);
            }
            lazy::finish_if_complete(&holder);
            outcome
        }

        fn skip_lazy_initialization(cx, it, object: &Object) -> () {
            it.lazy_place(cx, object, "skipLazyInitialization").map(|(holder, slot)| lazy::skip_property(&holder, slot))
        }

        fn is_lazy(cx, it, object: &Object) -> bool {
            require_instance(cx, it.found_in(), object)?;
            let holder = lazy::past_proxies(object);
            Ok(it.as_seen_in(&holder).and_then(|property| property.slot).is_some_and(|slot| lazy::is_lazy_slot(&holder, slot)))
        }

        fn is_initialized(cx, it, object: Option<&Object>) -> bool {
            if let Some(property) = it.declared().filter(|_| it.is(Modifiers::STATIC)) {
                return Vm::of(cx).initialize_statics(it.found_in()).map(|()| property.storage.is_filled());
            }
            let object = it.instance(cx, object)?;
            let slot = it.as_seen_in(object).and_then(|property| property.slot);
            let object = &slot.map_or_else(|| Ok(lazy::past_proxies(object)), |slot| holder_of(cx, object, slot))?;
            Ok(match it.as_seen_in(object) {
                Some(property) => property.slot.is_none_or(|slot| !object.slot(slot).is_undef()),
                None => object.dynamic_properties().is_some_and(|table| table.contains_key(Key::Str(it.name()))),
            })
        }

        fn get_declaring_class(cx, it) -> Object {
            ClassSubject::of(it.declaring_class()).reflect(cx)
        }

        fn get_type(cx, it) -> Option<Object> {
            reflect_optional(cx, it.ty())
        }

        fn get_settable_type(cx, it) -> Option<Object> {
            reflect_optional(cx, it.settable_type())
        }

        fn get_default_value(cx, it) -> Value {
            if let Some((property, default)) = it.declared().zip(it.default()) {
                return Vm::of(cx).evaluate(property.unit, default, Some(property.class));
            }
            Vm::of(cx).deprecated(cat!(
                "ReflectionProperty::getDefaultValue() for a property without a default value is deprecated, ",
                "use ReflectionProperty::hasDefaultValue() to check if the default value exists",
            ))?;
            Ok(Value::NULL)
        }

        fn get_attributes(cx, it, name: Option<&Str>, flags: i64) -> Array {
            let Some(&Property { declaration, unit, class, .. }) = it.declared() else { return Ok(Array::new()) };
            let (annotations, target) = (&declaration.annotations, AttributeTarget::Property);
            Attributed { annotations, unit, scope: Some(class), target }.list(cx, name, flags)
        }

        fn get_hooks(cx, it) -> Array {
            let mut hooks = Array::new();
            for (name, func) in it.hooks() {
                hooks.set(name, Function::method(func, it.found_in()).reflect(cx)?);
            }
            Ok(hooks)
        }

        fn has_hook(cx, it, kind: &Object) -> bool {
            Ok(it.hook(cx, kind)?.is_some())
        }

        fn get_hook(cx, it, kind: &Object) -> Option<Object> {
            it.hook(cx, kind).and_then(|hook| reflect_optional(cx, hook))
        }
    }
}
