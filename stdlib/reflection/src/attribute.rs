//! `ReflectionAttribute`.

use howdah_bytecode::{Annotations, Attribute, Modifiers};
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Value, cat};
use howdah_interp::class::{Class, visibility_name};
use howdah_interp::{LoadedUnit, Vm};

use crate::describe;
use crate::reflector::*;

howdah_ext_api::declarations!("attribute");

type AttributeState = State<AttributeSubject>;

/// `ReflectionAttribute::IS_INSTANCEOF`.
const BY_INHERITANCE: i64 = 2;
/// `Attribute::TARGET_ALL`.
const ALL_TARGETS: i64 = 127;
/// `Attribute::IS_REPEATABLE`.
const REPEATABLE: i64 = 128;

/// The kinds of declaration, in the order of their bits.
const TARGET_NAMES: [&str; 7] = ["class", "function", "method", "property", "class constant", "parameter", "constant"];

/// What an attribute stands on, with the value of its `Attribute::TARGET_*` constant.
#[derive(Clone, Copy)]
pub(crate) enum AttributeTarget {
    Class = 1,
    Function = 2,
    Method = 4,
    Property = 8,
    ClassConstant = 16,
    Parameter = 32,
    Constant = 64,
}

/// A declaration, as its attributes see it.
#[derive(Clone, Copy)]
pub(crate) struct Attributed {
    pub annotations: &'static Annotations,
    pub unit: &'static LoadedUnit,
    pub scope: Option<&'static Class>,
    pub target: AttributeTarget,
}

/// One attribute on a declaration.
#[derive(Clone, Copy)]
struct AttributeSubject {
    attribute: &'static Attribute,
    owner: Attributed,
}

impl Subject for AttributeSubject {
    fn reflector_class(&self) -> &'static str {
        "ReflectionAttribute"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(Str::new(&self.attribute.name)), None]
    }
}

impl Attributed {
    pub fn class(class: &'static Class) -> Self {
        Self {
            annotations: &class.declaration.annotations,
            unit: class.unit,
            scope: Some(class),
            target: AttributeTarget::Class,
        }
    }

    fn all(self) -> impl Iterator<Item = AttributeSubject> {
        let is_marker = move |name: &[u8]| {
            self.unit.is_builtin()
                && matches!(
                    name,
                    b"NotSerializable"
                        | b"StrictProperties"
                        | b"CastsToId"
                        | b"MadeBy"
                        | b"NotAssignable"
                        | b"CollectsNamed"
                        | b"ShownAs"
                )
        };
        self.annotations
            .attributes
            .iter()
            .filter(move |attribute| !is_marker(&attribute.name))
            .map(move |attribute| AttributeSubject { attribute, owner: self })
    }

    fn named(self, name: &[u8]) -> impl Iterator<Item = AttributeSubject> {
        self.all().filter(move |subject| subject.attribute.name.eq_ignore_ascii_case(name))
    }

    /// What `getAttributes` returns.
    pub fn list(self, cx: &mut Context, name: Option<&Str>, flags: i64) -> Result<Array> {
        if flags & !BY_INHERITANCE != 0 {
            return Err(cx.argument_error(2, "must be a valid attribute filter flag"));
        }
        let Some(name) = name else { return reflect_all(cx, self.all()) };
        if flags == 0 {
            return reflect_all(cx, self.named(name.strip_prefix(b"\\").unwrap_or(name)));
        }
        let base = Vm::of(cx).require_class(name)?;
        let mut reflectors = Array::new();
        for subject in self.all() {
            if Vm::of(cx).find_class(&subject.attribute.name)?.is_some_and(|class| class.is_a(base)) {
                reflectors.push(subject.reflect(cx)?);
            }
        }
        Ok(reflectors)
    }
}

fn target_names(targets: i64) -> String {
    let names: Vec<_> =
        TARGET_NAMES.into_iter().zip(0..).filter(|(_, bit)| targets >> bit & 1 != 0).map(|(name, _)| name).collect();
    names.join(", ")
}

impl AttributeSubject {
    fn is_repeated(self) -> bool {
        self.owner.named(&self.attribute.name).nth(1).is_some()
    }

    fn arguments(self, vm: &mut Vm) -> Result<Array> {
        let mut arguments = Array::new();
        for (name, initializer) in &self.attribute.arguments {
            let value = vm.evaluate(self.owner.unit, initializer, self.owner.scope)?;
            match name {
                Some(name) => arguments.set(&name[..], value),
                None => arguments.push(value),
            }
        }
        Ok(arguments)
    }

    /// The flags in an attribute class's own `#[Attribute]`.
    fn flags_of(vm: &mut Vm, class: &'static Class) -> Result<i64> {
        let Some(marker) = Attributed::class(class).named(b"Attribute").next() else {
            return Err(
                vm.error("Error", cat!("Attempting to use non-attribute class \"", class.name(), "\" as attribute"))
            );
        };
        let flags = marker.arguments(vm)?.values().next().cloned().unwrap_or(Value::int(ALL_TARGETS));
        let problem = match flags.as_int() {
            Some(flags) if flags & !(ALL_TARGETS | REPEATABLE) == 0 => return Ok(flags),
            Some(_) => cat!("Invalid attribute flags specified"),
            None => {
                cat!("Attribute::__construct(): Argument #1 ($flags) must be of type int, ", flags.describe(), " given")
            }
        };
        Err(vm.error("Error", problem))
    }

    /// Its class, if that allows it to stand where it does.
    fn checked_class(self, vm: &mut Vm) -> Result<&'static Class> {
        let (name, target) = (&self.attribute.name, self.owner.target as i64);
        let class =
            vm.find_class(name)?.ok_or_else(|| vm.error("Error", cat!("Attribute class \"", name, "\" not found")))?;
        if let Some(objection) = &self.attribute.objection {
            return Err(vm.error("Error", cat!(objection)));
        }
        let flags = Self::flags_of(vm, class)?;
        let problem = if flags & target == 0 {
            cat!("cannot target ", target_names(target), " (allowed targets: ", target_names(flags), ")")
        } else if flags & REPEATABLE == 0 && self.is_repeated() {
            cat!("must not be repeated")
        } else {
            return Ok(class);
        };
        Err(vm.error("Error", cat!("Attribute \"", name, "\" ", problem)))
    }

    fn instantiate(self, vm: &mut Vm) -> Result<Object> {
        let class = self.checked_class(vm)?;
        let (arguments, object) = (self.arguments(vm)?, vm.instantiate(class)?);
        let outcome = match class.magic.construct {
            Some(hidden) if !hidden.modifiers.contains(Modifiers::PUBLIC) => {
                let call = cat!("Call to ", visibility_name(hidden.modifiers), " ", hidden.full_name());
                Err(vm.error("Error", cat!(call, "() from global scope")))
            }
            _ => vm.construct_attribute(self.owner.unit, self.attribute, &object, &arguments),
        };
        outcome.inspect_err(|_| object.set_needs_destructor(false))?;
        Ok(object)
    }
}

fn refuse_construction(cx: &mut Context) -> Result {
    Err(exception(cx, "Cannot directly instantiate ReflectionAttribute"))
}

impl ReflectionAttributeMethods for Natives {
    fn construct(cx: &mut Context, _: This<'_, AttributeState>) -> Result {
        refuse_construction(cx)
    }

    fn admit(cx: &mut Context, _: This<'_, AttributeState>, method: &Str) -> Result {
        if method.as_bytes() == b"__construct" { refuse_construction(cx) } else { Ok(()) }
    }

    getters! { AttributeState, it;
        get_name -> Str = Str::new(&it.attribute.name);
        get_target -> i64 = it.owner.target as i64;
        is_repeated -> bool = it.is_repeated();
    }

    methods! { AttributeState;
        fn get_arguments(cx, it) -> Array {
            it.arguments(Vm::of(cx))
        }

        fn new_instance(cx, it) -> Object {
            it.instantiate(Vm::of(cx))
        }

        fn to_string(cx, it) -> Str {
            describe::text(cx, |writer| writer.attribute(it.attribute, it.owner.unit))
        }
    }
}
