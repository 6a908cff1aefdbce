//! A unit as the machine holds it: at a path, with the functions made from it.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;
use howdah_bytecode::{Constant, FunctionId, Unit};
use howdah_ext_api::linked::Extension;
use howdah_value::{Array, Str, Value};

use crate::bindings::FunctionBinding;
use crate::class::Class;
use crate::{Builtin, Func, Vm};

/// A unit and where it came from.
pub struct LoadedUnit {
    pub unit: Unit,
    /// Interned. Empty for a builtin.
    pub path: Str,
    /// For a builtin, its Rust side and the name of its PHP extension.
    pub builtin: Option<(&'static Extension, &'static str)>,
    /// Its hoisted functions, once they have been declared.
    pub(crate) hoisted: OnceCell<Box<[(&'static Func, &'static FunctionBinding)]>>,
    /// By function and class scope.
    funcs: RefCell<HashMap<(FunctionId, usize), &'static Func>>,
}

impl LoadedUnit {
    pub fn is_builtin(&self) -> bool {
        self.builtin.is_some()
    }
}

impl Vm {
    /// Keeps a unit for the life of the machine.
    pub fn keep_unit(&mut self, unit: Unit, path: &[u8]) -> &'static LoadedUnit {
        let unit = self.arena.keep(LoadedUnit {
            unit,
            path: Str::intern(path),
            builtin: None,
            hoisted: OnceCell::new(),
            funcs: RefCell::default(),
        });
        self.script_units.push(unit);
        unit
    }

    /// Every unit that has been kept, oldest first.
    pub fn script_units(&self) -> &[&'static LoadedUnit] {
        &self.script_units
    }

    pub(crate) fn keep_builtin(&self, Builtin { unit, natives, extension_name }: Builtin) -> &'static LoadedUnit {
        let builtin = Some((natives, extension_name));
        self.arena.keep(LoadedUnit {
            unit,
            path: Str::empty(),
            builtin,
            hoisted: OnceCell::new(),
            funcs: RefCell::default(),
        })
    }

    /// The one [`Func`] for a unit's function in a class scope. Each scope has its own, since inline caches depend on it.
    pub fn func(&self, unit: &'static LoadedUnit, id: FunctionId, scope: Option<&'static Class>) -> &'static Func {
        let key = (id, scope.map_or(0, Class::address));
        unit.funcs.borrow_mut().entry(key).or_insert_with(|| self.arena.keep(Func::new(unit, id, scope)))
    }
}

/// Fills in a file's path where the compiler, which does not know it, has left a NUL byte.
pub fn with_path(text: &[u8], path: &[u8]) -> Vec<u8> {
    text.split(|&byte| byte == 0).collect::<Vec<_>>().join(path)
}

/// The immortal value of a compile-time constant.
pub fn literal(constant: &Constant) -> Value {
    match constant {
        Constant::Null => Value::NULL,
        Constant::Bool(value) => Value::bool(*value),
        Constant::Int(value) => Value::int(*value),
        Constant::Float(value) => Value::float(*value),
        Constant::String(bytes) => Str::intern(bytes).into(),
        Constant::List(items) => Array::immortal(None, items.iter().map(literal).collect()).into(),
        Constant::Map(entries) => {
            let (keys, values): (Vec<_>, _) = entries.iter().map(|(key, value)| (literal(key), literal(value))).unzip();
            Array::immortal(Some(&keys), values).into()
        }
    }
}
