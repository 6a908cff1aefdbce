//! `ReflectionClass` and `ReflectionObject`.

use howdah_bytecode::{ClassKind, Modifiers, TraitRule};
use howdah_ext_api::linked::{Array, Callable, Context, Key, Object, Result, Str, This, Throw, Value, cat};
use howdah_interp::class::{Class, ClassFlags, Constant, Property};
use howdah_interp::lazy::{self, Initializer};
use howdah_interp::{Func, Target, Vm};

use crate::attribute::Attributed;
use crate::describe;
use crate::extension::ExtensionSubject;
use crate::function::Function;
use crate::lazy::{Strategy, require_instance};
use crate::modifiers::{READONLY_CLASS, passes};
use crate::property::PropertySubject;
use crate::reflector::*;

howdah_ext_api::declarations!("class");

pub(crate) type ClassState = State<ClassSubject>;

/// A class, and for a `ReflectionObject` its instance.
#[derive(Clone)]
pub(crate) struct ClassSubject {
    pub class: &'static Class,
    pub instance: Option<Object>,
}

impl Subject for ClassSubject {
    fn reflector_class(&self) -> &'static str {
        if self.class.kind == ClassKind::Enum { "ReflectionEnum" } else { "ReflectionClass" }
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.class.name().clone()), None]
    }

    fn object(&self) -> Option<&Object> {
        self.instance.as_ref()
    }
}

fn is_public(func: &Func) -> bool {
    func.modifiers.contains(Modifiers::PUBLIC)
}

impl ClassSubject {
    pub fn of(class: &'static Class) -> Self {
        Self { class, instance: None }
    }

    /// The class that a constructor's argument means.
    pub fn meant_by(cx: &mut Context, value: &Value) -> Result<Self> {
        let class = match value.as_str() {
            Some(name) => Vm::of(cx).find_class(name)?.ok_or_else(|| lookup_failure(cx, &missing_class(name)))?,
            None => class_meant_by(cx, value)?,
        };
        Ok(Self::of(class))
    }

    /// With `FINAL` for a script's enum.
    pub fn modifiers(&self) -> Modifiers {
        let implied = if self.class.kind == ClassKind::Enum && !self.class.unit.is_builtin() {
            Modifiers::FINAL
        } else {
            Modifiers::empty()
        };
        self.class.declaration.modifiers | implied
    }

    fn modifier_bits(&self) -> i64 {
        let readonly = if self.modifiers().contains(Modifiers::READONLY) { READONLY_CLASS } else { 0 };
        i64::from((self.modifiers() & (Modifiers::FINAL | Modifiers::ABSTRACT)).bits()) | readonly
    }

    fn is_concrete(&self) -> bool {
        self.class.kind == ClassKind::Class && !self.modifiers().contains(Modifiers::ABSTRACT)
    }

    pub fn is_iterable(&self) -> bool {
        self.class.flags.intersects(ClassFlags::TRAVERSABLE | ClassFlags::HAS_HOOKS)
    }

    /// The `__invoke` of `Closure`, which is in no table.
    fn invoker(&self, cx: &mut Context) -> Option<Function> {
        let own = || Function::find_method(self.class, self.instance.as_ref(), &"__invoke".into());
        self.class
            .flags
            .contains(ClassFlags::CLOSURE)
            .then(|| own().unwrap_or_else(|| Function::bare_invoker(Vm::of(cx))))
    }

    /// The same class, with the object that holds the properties of an instance that may be lazy.
    pub fn initialized(&self, cx: &mut Context) -> Result<Self> {
        Ok(Self {
            class: self.class,
            instance: self.instance.as_ref().map(|object| cx.initialize_object(object)).transpose()?,
        })
    }

    /// A property by name. Looking for an undeclared one initialises a lazy instance.
    pub fn find_property(&self, cx: &mut Context, name: &Str) -> Result<Option<PropertySubject>> {
        self.property(name).map_or_else(|| Ok(self.initialized(cx)?.property(name)), |found| Ok(Some(found)))
    }

    pub fn methods(&self, cx: &mut Context) -> impl Iterator<Item = Function> + use<'_> {
        let own = self
            .class
            .methods
            .values()
            .filter(|func| !func.modifiers.contains(Modifiers::PRIVATE) || func.scope == Some(self.class))
            // A builtin's operators are no method of the class that PHP has.
            .filter(|func| !(func.unit.is_builtin() && func.name.as_bytes() == b"__operate"));
        own.map(|&func| Function::method(func, self.class)).chain(self.invoker(cx))
    }

    pub fn declared_properties(&self) -> impl Iterator<Item = &'static Property> {
        self.class.properties.values().copied().filter(|property| property.belongs_to(self.class))
    }

    pub fn dynamic_properties(&self) -> Vec<PropertySubject> {
        let table = self.instance.as_ref().and_then(Object::dynamic_properties).unwrap_or_default();
        table.keys().map(|name| PropertySubject::Dynamic(self.class, name.to_str())).collect()
    }

    pub fn property(&self, name: &Str) -> Option<PropertySubject> {
        let is_dynamic = || Some(self.instance.as_ref()?.dynamic_properties()?.contains_key(Key::Str(name)));
        let declared = self.class.property(name).map(|property| PropertySubject::Declared(self.class, property));
        declared.or_else(|| is_dynamic()?.then(|| PropertySubject::Dynamic(self.class, name.clone())))
    }

    /// A property by its name, or by `Ancestor::name`.
    fn require_property(&self, cx: &mut Context, name: &Str) -> Result<PropertySubject> {
        let Some(colons) = name.windows(2).position(|pair| pair == b"::").filter(|_| self.property(name).is_none())
        else {
            return PropertySubject::require(cx, self, name);
        };
        let (owner, name) = (name.slice(..colons), name.slice(colons + 2..));
        let owner = Self::meant_by(cx, &owner.into())?;
        if !self.class.is_a(owner.class) {
            let property = cat!("Fully qualified property name ", owner.class.name(), "::$", name);
            return Err(lookup_failure(cx, &cat!(property, " does not specify a base class of ", self.class.name())));
        }
        PropertySubject::require(cx, &owner, &name)
    }

    fn static_property(&self, cx: &mut Context, name: &Str) -> Result<Option<&'static Property>> {
        Vm::of(cx).initialize_statics(self.class)?;
        Ok(self.class.property(name).filter(|property| property.modifiers.contains(Modifiers::STATIC)))
    }

    fn constants(&self, filter: Option<i64>) -> impl Iterator<Item = &'static Constant> {
        self.class.constants.values().copied().filter(move |constant| passes(constant.declaration.modifiers, filter))
    }

    fn trait_aliases(&self) -> Array {
        let mut aliases = Array::new();
        for rule in &self.class.declaration.trait_rules {
            if let TraitRule::Alias { source, method, alias: Some(alias), .. } = rule {
                let owner = || self.class.traits.iter().find(|used| used.method(&Str::new(method)).is_some());
                let source = source.as_deref().or_else(|| Some(owner()?.name())).unwrap_or_default();
                aliases.set(&alias[..], Str::concat(&[source, b"::", method]));
            }
        }
        aliases
    }

    fn construct(&self, cx: &mut Context, arguments: &Array) -> Result<Object> {
        let (object, name) = (Vm::of(cx).instantiate_for_constructor(self.class)?, self.class.name());
        let outcome = match self.class.magic.construct {
            Some(constructor) if is_public(constructor) => {
                Vm::of(cx).call_target_with_array(&Target::method(constructor, &object), arguments).map(drop)
            }
            Some(_) => Err(exception(cx, cat!("Access to non-public constructor of class ", name))),
            None if arguments.is_empty() => Ok(()),
            None => Err(exception(
                cx,
                cat!("Class ", name, " does not have a constructor, so you cannot pass any constructor arguments"),
            )),
        };
        // An object whose constructor failed is not destructed.
        outcome.inspect_err(|_| object.set_needs_destructor(false))?;
        Ok(object)
    }

    fn is_cloneable(&self, cx: &mut Context) -> bool {
        if !self.is_concrete() || self.class.magic.clone.is_some() || self.class.layout().native().is_none() {
            return self.is_concrete() && self.class.magic.clone.is_none_or(is_public);
        }
        let sample = Vm::of(cx).allocate_object(self.class);
        sample.set_needs_destructor(false);
        sample.duplicate().inspect(|copy| copy.set_needs_destructor(false)).is_some()
    }
}

/// The class that a `ReflectionClass|string` argument means. `missing` makes the error for an unknown name.
fn class_argument(
    cx: &mut Context,
    argument: &Value,
    missing: impl FnOnce(&mut Context, &Str) -> Throw,
) -> Result<&'static Class> {
    match argument.as_object().and_then(This::<ClassState>::of) {
        Some(reflector) => Ok(subject(cx, reflector)?.class),
        None => {
            let name = argument.to_str(cx)?;
            Vm::of(cx).find_class(&name)?.ok_or_else(|| missing(cx, &name))
        }
    }
}

fn names(classes: &[&'static Class]) -> Array {
    classes.iter().map(|class| class.name()).collect()
}

impl ReflectionClassMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ClassState>, object_or_class: &Value) -> Result {
        ClassSubject::meant_by(cx, object_or_class).map(|class| class.attach(this.object()))
    }

    getters! { ClassState, it;
        get_name -> Str = it.class.name().clone();
        in_namespace -> bool = !split_namespace(it.class.name()).0.is_empty();
        get_namespace_name -> Str = split_namespace(it.class.name()).0;
        get_short_name -> Str = split_namespace(it.class.name()).1;
        is_internal -> bool = it.class.unit.is_builtin();
        is_user_defined -> bool = !it.class.unit.is_builtin();
        is_anonymous -> bool = it.class.declaration.is_anonymous;
        is_instantiable -> bool = it.is_concrete() && it.class.magic.construct.is_none_or(is_public);
        is_interface -> bool = it.class.kind == ClassKind::Interface;
        is_trait -> bool = it.class.kind == ClassKind::Trait;
        is_enum -> bool = it.class.kind == ClassKind::Enum;
        is_abstract -> bool = it.class.is_abstract();
        is_final -> bool = it.modifiers().contains(Modifiers::FINAL);
        is_read_only -> bool = it.modifiers().contains(Modifiers::READONLY);
        is_iterable -> bool = it.class.flags.contains(ClassFlags::TRAVERSABLE) && (it.is_concrete() || it.class.kind == ClassKind::Enum);
        get_modifiers -> i64 = it.modifier_bits();
        get_file_name -> Option<Str> = file_name(it.class.unit);
        get_start_line -> Option<i64> = line(it.class.unit, it.class.declaration.lines.0);
        get_end_line -> Option<i64> = line(it.class.unit, it.class.declaration.lines.1);
        get_doc_comment -> Option<Str> = doc_comment(it.class.unit, &it.class.declaration.annotations);
        get_interface_names -> Array = names(&it.class.interfaces);
        get_trait_names -> Array = names(&it.class.traits);
        get_trait_aliases -> Array = it.trait_aliases();
        get_extension_name -> Option<Str> = ExtensionSubject::of(it.class.unit).map(ExtensionSubject::name);
    }

    methods! { ClassState;
        fn to_string(cx, it) -> Str {
            describe::text(cx, |writer| writer.class(&it, ""))
        }

        fn is_cloneable(cx, it) -> bool {
            Ok(it.is_cloneable(cx))
        }

        fn get_constructor(cx, ClassSubject { class, .. }) -> Option<Object> {
            reflect_optional(cx, class.magic.construct.map(|func| Function::method(func, class)))
        }

        fn has_method(cx, ClassSubject { class, .. }, name: &Str) -> bool {
            Ok(class.method(name).is_some()
                || (class.flags.contains(ClassFlags::CLOSURE) && name.eq_ignore_ascii_case(b"__invoke")))
        }

        fn get_method(cx, it, name: &Str) -> Object {
            match it.invoker(cx).filter(|_| name.eq_ignore_ascii_case(b"__invoke")) {
                Some(invoker) => invoker.reflect(cx),
                None => Function::require_method(cx, it.class, None, name)?.reflect(cx),
            }
        }

        fn get_methods(cx, it, filter: Option<i64>) -> Array {
            let methods = it.methods(cx);
            reflect_all(cx, methods.filter(|method| passes(method.modifiers(), filter)))
        }

        fn has_property(cx, it, name: &Str) -> bool {
            Ok(it.find_property(cx, name)?.is_some())
        }

        fn get_property(cx, it, name: &Str) -> Object {
            it.require_property(cx, name)?.reflect(cx)
        }

        fn get_properties(cx, it, filter: Option<i64>) -> Array {
            let it = it.initialized(cx)?;
            let all = it
                .declared_properties()
                .map(|property| PropertySubject::Declared(it.class, property))
                .chain(it.dynamic_properties());
            reflect_all(cx, all.filter(|property| passes(property.modifiers(), filter)))
        }

        fn has_constant(cx, it, name: &Str) -> bool {
            Ok(it.class.constants.contains_key(name))
        }

        fn get_constants(cx, it, filter: Option<i64>) -> Array {
            let mut values = Array::new();
            for constant in it.constants(filter) {
                values.set(&constant.name, Vm::of(cx).constant_value(constant)?);
            }
            Ok(values)
        }

        fn get_reflection_constants(cx, it, filter: Option<i64>) -> Array {
            reflect_all(cx, it.constants(filter))
        }

        fn get_constant(cx, it, name: &Str) -> Value {
            let vm = Vm::of(cx);
            it.constants(None).try_for_each(|constant| vm.constant_value(constant).map(drop))?;
            let Some(constant) = it.class.constants.get(name) else {
                let advice = "use ReflectionClass::hasConstant() to check if the constant exists";
                vm.deprecated(cat!(
                    "ReflectionClass::getConstant() for a non-existent constant is deprecated, ",
                    advice
                ))?;
                return Ok(Value::FALSE);
            };
            vm.constant_value(constant)
        }

        fn get_reflection_constant(cx, it, name: &Str) -> Option<Object> {
            reflect_optional(cx, it.class.constants.get(name).copied())
        }

        fn get_interfaces(cx, it) -> Array {
            reflect_by_name(cx, it.class.interfaces.iter().copied().map(ClassSubject::of))
        }

        fn get_traits(cx, it) -> Array {
            reflect_by_name(cx, it.class.traits.iter().copied().map(ClassSubject::of))
        }

        fn is_instance(cx, it, object: &Object) -> bool {
            Ok(Class::of(object).is_a(it.class))
        }

        fn new_instance(cx, it, arguments: &[Value]) -> Object {
            let arguments = collected_arguments(cx, arguments);
            it.construct(cx, &arguments)
        }

        fn new_instance_args(cx, it, arguments: &Array) -> Option<Object> {
            it.construct(cx, arguments).map(Some)
        }

        fn new_instance_without_constructor(cx, ClassSubject { class, .. }) -> Object {
            if class.unit.is_builtin()
                && class.layout().native().is_some()
                && class.declaration.modifiers.contains(Modifiers::FINAL)
            {
                let problem = " is an internal class marked as final that cannot be instantiated \
                               without invoking its constructor";
                return Err(exception(cx, cat!("Class ", class.name(), problem)));
            }
            Vm::of(cx).instantiate(class)
        }

        fn new_lazy_ghost(cx, it, initializer: &Callable, options: i64) -> Object {
            Strategy::Ghost.create(cx, it.class, initializer, options)
        }

        fn new_lazy_proxy(cx, it, factory: &Callable, options: i64) -> Object {
            Strategy::Proxy.create(cx, it.class, factory, options)
        }

        fn reset_as_lazy_ghost(cx, it, object: &Object, initializer: &Callable, options: i64) -> () {
            Strategy::Ghost.reset(cx, it.class, object, initializer, options)
        }

        fn reset_as_lazy_proxy(cx, it, object: &Object, factory: &Callable, options: i64) -> () {
            Strategy::Proxy.reset(cx, it.class, object, factory, options)
        }

        fn initialize_lazy_object(cx, it, object: &Object) -> Object {
            require_instance(cx, it.class, object)?;
            cx.initialize_object(object)
        }

        fn is_uninitialized_lazy_object(cx, it, object: &Object) -> bool {
            require_instance(cx, it.class, object).map(|()| Initializer::of(object).is_some())
        }

        fn mark_lazy_object_as_initialized(cx, it, object: &Object) -> Object {
            require_instance(cx, it.class, object)?;
            lazy::mark_initialized(object);
            Ok(lazy::past_proxies(object))
        }

        fn get_lazy_initializer(cx, it, object: &Object) -> Option<Value> {
            require_instance(cx, it.class, object)?;
            Ok(Initializer::of(object).map(|initializer| initializer.callback))
        }

        fn get_parent_class(cx, it) -> Option<Object> {
            reflect_optional(cx, it.class.parent.map(ClassSubject::of))
        }

        fn is_subclass_of(cx, it, class: &Value) -> bool {
            let ancestor = class_argument(cx, class, |cx, name| lookup_failure(cx, &missing_class(name)))?;
            Ok(it.class != ancestor && it.class.is_a(ancestor))
        }

        fn implements_interface(cx, it, interface: &Value) -> bool {
            let interface = class_argument(cx, interface, |cx, name| {
                exception(cx, cat!("Interface \"", name, "\" does not exist"))
            })?;
            if interface.kind != ClassKind::Interface {
                return Err(exception(cx, cat!(interface.name(), " is not an interface")));
            }
            Ok(it.class.is_a(interface))
        }

        fn get_static_properties(cx, it) -> Array {
            Vm::of(cx).initialize_statics(it.class)?;
            let mut values = Array::new();
            for (property, value) in
                it.declared_properties().filter_map(|property| Some((property, property.storage.get()?)))
            {
                values.set(&property.name, value.into_unref());
            }
            Ok(values)
        }

        fn get_static_property_value(cx, it, name: &Str, default: Option<&Value>) -> Value {
            let property = it.static_property(cx, name)?;
            match (property.and_then(|property| property.storage.get()).or(default.cloned()), property) {
                (Some(value), _) => Ok(value.into_unref()),
                (None, Some(property)) => {
                    let name = property.label();
                    Err(cx.error("Error", cat!("Typed property ", name, " must not be accessed before initialization")))
                }
                (None, None) => Err(exception(cx, cat!("Property ", it.class.name(), "::$", name, " does not exist"))),
            }
        }

        fn set_static_property_value(cx, it, name: &Str, value: &Value) -> () {
            match it.static_property(cx, name)? {
                Some(property) => Vm::of(cx).write_static(it.class, name, value.clone(), Some(property.class)),
                None => Err(exception(cx, cat!("Class ", it.class.name(), " does not have a property named ", name))),
            }
        }

        fn get_default_properties(cx, ClassSubject { class, .. }) -> Array {
            let vm = Vm::of(cx);
            vm.initialize_statics(class)?;
            let own = class.instance_then_static_properties().filter(|property| property.belongs_to(class));
            let (statics, others): (Vec<_>, Vec<_>) = own.partition(|property| property.slot.is_none());
            let mut defaults = Array::new();
            for property in statics.into_iter().chain(others) {
                let value = vm.property_default(property)?;
                if !value.is_undef() {
                    defaults.set(&property.name, value);
                }
            }
            Ok(defaults)
        }

        fn get_extension(cx, it) -> Option<Object> {
            reflect_optional(cx, ExtensionSubject::of(it.class.unit))
        }

        fn get_attributes(cx, it, name: Option<&Str>, flags: i64) -> Array {
            Attributed::class(it.class).list(cx, name, flags)
        }
    }
}

impl ReflectionObjectMethods for Natives {
    fn construct(_: &mut Context, this: This<'_, ClassState>, object: &Object) -> Result {
        ClassSubject { class: Class::of(object), instance: Some(object.clone()) }.attach(this.object());
        Ok(())
    }
}
