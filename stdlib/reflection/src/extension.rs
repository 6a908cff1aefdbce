//! `ReflectionExtension`.

use howdah_ext_api::linked::{Array, Context, Kind, Result, Str, This, Value, cat};
use howdah_interp::{LoadedUnit, Vm};

use crate::class::ClassSubject;
use crate::constant::GlobalConstant;
use crate::describe;
use crate::function::Function;
use crate::reflector::*;

howdah_ext_api::declarations!("extension");

type ExtensionState = State<ExtensionSubject>;

/// A PHP extension, by name.
#[derive(Clone, PartialEq)]
pub(crate) struct ExtensionSubject(Str);

impl Subject for ExtensionSubject {
    fn reflector_class(&self) -> &'static str {
        "ReflectionExtension"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [Some(self.0.clone()), None]
    }
}

/// What each of PHP's extensions says of others.
const DEPENDENCIES: [(&str, &str, &str); 17] = [
    ("dom", "libxml", "Required"),
    ("dom", "lexbor", "Required"),
    ("dom", "domxml", "Conflicts"),
    ("libxml", "standard", "Required"),
    ("mbstring", "pcre", "Required"),
    ("PDO", "spl", "Required"),
    ("pdo_sqlite", "pdo", "Required"),
    ("session", "spl", "Optional"),
    ("SimpleXML", "libxml", "Required"),
    ("SimpleXML", "spl", "Required"),
    ("SPL", "json", "Required"),
    ("standard", "uri", "Required"),
    ("standard", "session", "Optional"),
    ("xml", "libxml", "Required"),
    ("xmlreader", "dom", "Required"),
    ("xmlreader", "libxml", "Required"),
    ("xmlwriter", "libxml", "Required"),
];

fn builtin_names(vm: &Vm, kind: Kind) -> Vec<Str> {
    vm.libraries().iter().flat_map(|library| library.names(kind)).map(Str::new).collect()
}

impl ExtensionSubject {
    /// The extension that a builtin unit belongs to.
    pub fn of(unit: &LoadedUnit) -> Option<Self> {
        unit.builtin.map(|(_, name)| Self(name.into()))
    }

    pub fn name(self) -> Str {
        self.0
    }

    fn has(&self, unit: &LoadedUnit) -> bool {
        unit.builtin.is_some_and(|(_, name)| name.as_bytes() == self.0.as_bytes())
    }

    pub fn functions(&self, vm: &mut Vm) -> Vec<Function> {
        let names = builtin_names(vm, Kind::Function);
        names
            .iter()
            .filter_map(|name| vm.find_function(name))
            .filter(|func| self.has(func.unit))
            .map(Function::plain)
            .collect()
    }

    pub fn classes(&self, vm: &mut Vm) -> Vec<ClassSubject> {
        vm.builtin_classes().into_iter().filter(|class| self.has(class.unit)).map(ClassSubject::of).collect()
    }

    pub fn constants(&self, vm: &mut Vm) -> Result<Vec<GlobalConstant>> {
        let mut constants = Vec::new();
        for name in builtin_names(vm, Kind::Constant) {
            constants.extend(
                GlobalConstant::find(vm, &name)?.filter(|constant| constant.extension().as_ref() == Some(self)),
            );
        }
        Ok(constants)
    }

    /// The bundled extensions have the version of PHP itself.
    pub fn version(cx: &mut Context) -> Result<Option<Str>> {
        Ok(cx.constant(b"PHP_VERSION")?.and_then(Value::into_str))
    }
}

impl ReflectionExtensionMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, ExtensionState>, name: &Str) -> Result {
        let mut known = Vm::of(cx).libraries().iter().flat_map(|library| library.extension_names());
        let found =
            known.find(|known| name.eq_ignore_ascii_case(known.as_bytes())).map(|name| ExtensionSubject(name.into()));
        drop(known);
        found.ok_or_else(|| exception(cx, cat!("Extension \"", name, "\" does not exist")))?.attach(this.object());
        Ok(())
    }

    getters! { ExtensionState, extension;
        get_name -> Str = extension.name();
    }

    methods! { ExtensionState;
        fn to_string(cx, extension) -> Str {
            describe::text(cx, |writer| writer.extension(&extension))
        }

        fn get_version(cx, _) -> Option<Str> {
            ExtensionSubject::version(cx)
        }

        fn get_functions(cx, extension) -> Array {
            let functions = extension.functions(Vm::of(cx));
            reflect_by_name(cx, functions)
        }

        fn get_constants(cx, extension) -> Array {
            let mut values = Array::new();
            for constant in extension.constants(Vm::of(cx))? {
                values.set(&constant.name, constant.value(cx)?);
            }
            Ok(values)
        }

        fn get_classes(cx, extension) -> Array {
            let classes = extension.classes(Vm::of(cx));
            reflect_by_name(cx, classes)
        }

        fn get_class_names(cx, extension) -> Array {
            Ok(extension.classes(Vm::of(cx)).iter().map(|subject| subject.class.name()).collect())
        }

        fn get_dependencies(cx, extension) -> Array {
            let own = DEPENDENCIES.into_iter().filter(|(name, ..)| extension.0.eq_ignore_ascii_case(name.as_bytes()));
            Ok(Array::record(own.map(|(_, other, relation)| (other, relation.into()))))
        }

        // An extension is never unloaded.
        fn is_persistent(cx, _) -> bool {
            Ok(true)
        }

        fn is_temporary(cx, _) -> bool {
            Ok(false)
        }
    }
}
