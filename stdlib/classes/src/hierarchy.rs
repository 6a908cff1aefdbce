//! Which classes exist, and how they are related.

use howdah_bytecode::ClassKind;
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, Value, View, cat};
use howdah_interp::Vm;
use howdah_interp::class::Class;

howdah_ext_api::declarations!("hierarchy");

/// The words that cannot name a class.
const RESERVED: [&str; 17] = [
    "array", "bool", "callable", "false", "float", "int", "iterable", "mixed", "never", "null", "object", "parent",
    "self", "static", "string", "true", "void",
];

/// The class whose code called the running builtin.
pub(crate) fn calling_scope(vm: &Vm) -> Option<&'static Class> {
    vm.bytecode_frame()?.func.scope
}

#[inline]
pub(crate) fn look_up(vm: &mut Vm, name: &Str, autoload: bool) -> Result<Option<&'static Class>> {
    if autoload { vm.autoloaded_class_named(name) } else { Ok(vm.class_named(name)) }
}

/// An object's class, or the class that a string names.
#[inline]
pub(crate) fn class_meant_by(vm: &mut Vm, value: &Value) -> Result<Option<&'static Class>> {
    match value.view() {
        View::Object(object) => Ok(Some(Class::of(object))),
        View::Str(name) => vm.autoloaded_class_named(name),
        _ => Ok(None),
    }
}

/// As [`class_meant_by`], for a first argument that must mean a class.
#[inline]
pub(crate) fn class_argument(cx: &mut Context, value: &Value) -> Result<&'static Class> {
    class_meant_by(Vm::of(cx), value)?.ok_or_else(|| {
        cx.argument_exception(
            "TypeError",
            1,
            cat!("must be an object or a valid class name, ", value.describe(), " given"),
        )
    })
}

#[inline]
fn kind_of(cx: &mut Context, name: &Str, autoload: bool) -> Result<Option<ClassKind>> {
    Ok(look_up(Vm::of(cx), name, autoload)?.map(|class| class.kind))
}

/// The subject's class and the named one, if the first is, extends or implements the second.
#[inline(always)]
fn related(cx: &mut Context, subject: &Value, name: &Str, allow_string: bool) -> Result<Option<[&'static Class; 2]>> {
    if subject.as_str().is_some() && !allow_string {
        return Ok(None);
    }
    let vm = Vm::of(cx);
    let Some(class) = class_meant_by(vm, subject)? else { return Ok(None) };
    Ok(vm.class_named(name).filter(|ancestor| class.is_a(ancestor)).map(|ancestor| [class, ancestor]))
}

fn declared(cx: &mut Context, kinds: &[ClassKind]) -> Array {
    let vm = Vm::of(cx);
    let mut names: Array =
        vm.builtin_class_names().filter(|(_, kind)| kinds.contains(kind)).map(|(name, _)| name).collect();
    let declared = vm.declared_classes().iter().filter(|(_, class)| kinds.contains(&class.kind));
    declared.for_each(|(name, _)| names.push(name));
    names
}

impl Functions for Natives {
    fn get_class(cx: &mut Context, object: Option<&Object>) -> Result<Str> {
        if let Some(object) = object {
            return Ok(object.class_name().clone());
        }
        let vm = Vm::of(cx);
        let Some(class) = calling_scope(vm) else {
            return Err(vm.error("Error", "get_class() without arguments must be called from within a class"));
        };
        vm.deprecated("Calling get_class() without arguments is deprecated")?;
        Ok(class.name().clone())
    }

    fn get_parent_class(cx: &mut Context, object_or_class: Option<&Value>) -> Result<Option<Str>> {
        let class = match object_or_class {
            Some(value) => Some(class_argument(cx, value)?),
            None => {
                Vm::of(cx).deprecated("Calling get_parent_class() without arguments is deprecated")?;
                calling_scope(Vm::of(cx))
            }
        };
        Ok(class.and_then(|class| class.parent).map(|parent| parent.name().clone()))
    }

    fn get_called_class(cx: &mut Context) -> Result<Str> {
        let class = Vm::of(cx).bytecode_frame().and_then(|frame| frame.called_class());
        let class = class.ok_or_else(|| cx.error("Error", "get_called_class() must be called from within a class"))?;
        Ok(class.name().clone())
    }

    fn is_a(cx: &mut Context, object_or_class: &Value, class: &Str, allow_string: bool) -> Result<bool> {
        Ok(related(cx, object_or_class, class, allow_string)?.is_some())
    }

    fn is_subclass_of(cx: &mut Context, object_or_class: &Value, class: &Str, allow_string: bool) -> Result<bool> {
        Ok(related(cx, object_or_class, class, allow_string)?.is_some_and(|[class, ancestor]| class != ancestor))
    }

    fn class_exists(cx: &mut Context, class: &Str, autoload: bool) -> Result<bool> {
        Ok(matches!(kind_of(cx, class, autoload)?, Some(ClassKind::Class | ClassKind::Enum)))
    }

    fn interface_exists(cx: &mut Context, interface: &Str, autoload: bool) -> Result<bool> {
        Ok(kind_of(cx, interface, autoload)? == Some(ClassKind::Interface))
    }

    fn trait_exists(cx: &mut Context, name: &Str, autoload: bool) -> Result<bool> {
        Ok(kind_of(cx, name, autoload)? == Some(ClassKind::Trait))
    }

    fn enum_exists(cx: &mut Context, name: &Str, autoload: bool) -> Result<bool> {
        Ok(kind_of(cx, name, autoload)? == Some(ClassKind::Enum))
    }

    fn class_alias(cx: &mut Context, class: &Str, alias: &Str, autoload: bool) -> Result<bool> {
        let vm = Vm::of(cx);
        let Some(original) = look_up(vm, class, autoload)? else {
            vm.warning(cat!("Class \"", class, "\" not found"))?;
            return Ok(false);
        };
        let folded = alias.strip_prefix(b"\\").unwrap_or(alias).to_ascii_lowercase();
        let short_name = folded.rsplit(|&byte| byte == b'\\').next().unwrap_or_default();
        if folded == b"_" {
            vm.deprecated("Using \"_\" as a class alias is deprecated since 8.4")?;
        } else if RESERVED.iter().any(|word| word.as_bytes() == short_name) {
            return Err(vm.fatal_error(cat!("Cannot use \"", folded, "\" as a class alias as it is reserved")));
        }
        vm.alias_class(original, alias)
    }

    fn get_declared_classes(cx: &mut Context) -> Result<Array> {
        Ok(declared(cx, &[ClassKind::Class, ClassKind::Enum]))
    }

    fn get_declared_interfaces(cx: &mut Context) -> Result<Array> {
        Ok(declared(cx, &[ClassKind::Interface]))
    }

    fn get_declared_traits(cx: &mut Context) -> Result<Array> {
        Ok(declared(cx, &[ClassKind::Trait]))
    }
}
