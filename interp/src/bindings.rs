//! Names and what they stand for. A binding lasts as long as the `Vm`, so caches and machine code can point to it;
//! what a script puts in it lasts for the request.

use std::cell::Cell;
use std::marker::PhantomData;

use foldhash::HashMap;
use howdah_bytecode::Initializer;
use howdah_ext_api::linked::Kind;
use howdah_value::{Level, Result, Str, Value, cat};

use crate::class::{Class, has_attribute};
use crate::{Func, LoadedUnit, RequestCell, Vm};

/// A pointer that may be absent.
#[repr(transparent)]
pub struct Binding<T: 'static>(Cell<usize>, PhantomData<&'static T>);

impl<T> Binding<T> {
    pub const fn empty() -> Self {
        Self(Cell::new(0), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: only `&'static T`s are stored.
        unsafe { (self.0.get() as *const T).as_ref() }
    }

    /// Binds it for good, as a builtin is.
    pub fn set_permanently(&self, target: &'static T) {
        self.0.set(std::ptr::from_ref(target) as usize);
    }

    /// Binds it until the request ends.
    pub fn set(&'static self, vm: &mut Vm, target: &'static T) {
        vm.fill_slot(&self.0, std::ptr::from_ref(target) as usize);
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        std::ptr::from_ref(self) as usize
    }
}

pub type ClassBinding = Binding<Class>;

/// A function's name.
#[repr(C)]
pub struct FunctionBinding {
    /// What an unqualified call finds: the function of this name, or once it has been looked up, the global one.
    pub resolved: Binding<Func>,
    pub defined: Binding<Func>,
}

/// A constant's name.
#[repr(C)]
pub struct ConstantBinding {
    /// As for [`FunctionBinding::resolved`].
    pub resolved: RequestCell,
    pub defined: RequestCell,
    /// A builtin's unit, and the constant's index in it.
    builtin: Cell<Option<(&'static LoadedUnit, usize)>>,
}

impl ConstantBinding {
    /// The PHP extension of a builtin constant that has been looked up.
    pub fn extension_name(&self) -> Option<&'static str> {
        Some(self.builtin.get()?.0.builtin?.1)
    }
}

impl ConstantBinding {
    /// Whether it is a builtin with no attributes, and so cannot be deprecated.
    pub fn is_plain_builtin(&self) -> bool {
        self.builtin_declaration().is_some_and(|(_, constant)| constant.annotations.attributes.is_empty())
    }

    /// Where the constant is declared, if it is a builtin that has been looked up.
    pub fn builtin_declaration(&self) -> Option<ConstantDeclaration> {
        self.builtin.get().map(|(unit, index)| (unit, &unit.unit.constants[index]))
    }
}

/// A global constant as its unit declares it.
pub type ConstantDeclaration = (&'static LoadedUnit, &'static howdah_bytecode::ClassConstant);

#[derive(Default)]
pub(crate) struct Bindings {
    functions: HashMap<Box<[u8]>, &'static FunctionBinding>,
    classes: HashMap<Box<[u8]>, &'static ClassBinding>,
    constants: HashMap<Box<[u8]>, &'static ConstantBinding>,
}

/// A builtin constant that is defined during a request and may change, as `SID` does. It must be deprecated, because
/// then no use of it is cached.
pub struct UnstableConstant {
    pub name: &'static str,
    pub extension_name: &'static str,
    pub deprecation: &'static str,
}

/// What the script has defined, in order.
#[derive(Default)]
pub struct Definitions {
    pub functions: Vec<&'static Func>,
    /// Whether one of them has to be called where a builtin of its name would get an instruction.
    pub(crate) defeats_intrinsic: bool,
    /// Each with the unit that defined it.
    pub constants: Vec<(Str, Option<&'static LoadedUnit>)>,
    /// The constants that have attributes.
    annotated: Vec<(&'static ConstantBinding, ConstantDeclaration)>,
    pub unstable_constants: Vec<&'static UnstableConstant>,
    /// Whether a deprecated constant may be used in silence.
    is_lenient: bool,
    /// The deprecated constants whose use is being reported.
    reporting: Vec<&'static [u8]>,
}

/// A function's or class's name as tables spell it.
#[inline(always)]
pub(crate) fn folded(name: &[u8]) -> smallvec::SmallVec<[u8; 96]> {
    let mut name = smallvec::SmallVec::from_slice(name.strip_prefix(b"\\").unwrap_or(name));
    name.make_ascii_lowercase();
    name
}

/// A constant's name as tables spell it: only its namespace is folded.
fn folded_constant(name: &[u8]) -> Vec<u8> {
    let mut name = name.strip_prefix(b"\\").unwrap_or(name).to_vec();
    let namespace = name.iter().rposition(|&byte| byte == b'\\').unwrap_or(0);
    name[..namespace].make_ascii_lowercase();
    name
}

macro_rules! binding {
    ($vm:ident.$table:ident, $name:expr, $empty:expr) => {{
        let name = $name;
        $vm.bindings.$table.get(&name[..]).copied().unwrap_or_else(|| {
            let binding = $vm.arena.keep($empty);
            $vm.bindings.$table.insert(name[..].into(), binding);
            binding
        })
    }};
}

impl Vm {
    pub fn class_binding(&mut self, name: &[u8]) -> &'static ClassBinding {
        binding!(self.classes, folded(name), ClassBinding::empty())
    }

    /// The class that a name is bound to now. Unlike [`Vm::class_binding`], it keeps nothing for an unknown name.
    pub fn bound_class(&self, name: &[u8]) -> Option<&'static Class> {
        self.bindings.classes.get(&folded(name)[..])?.get()
    }

    pub fn function_binding(&mut self, name: &[u8]) -> &'static FunctionBinding {
        binding!(
            self.functions,
            folded(name),
            FunctionBinding { resolved: Binding::empty(), defined: Binding::empty() }
        )
    }

    pub fn constant_binding(&mut self, name: &[u8]) -> &'static ConstantBinding {
        let (resolved, defined) = (RequestCell::empty(), RequestCell::empty());
        binding!(self.constants, folded_constant(name), ConstantBinding { resolved, defined, builtin: Cell::new(None) })
    }

    /// Every class name that has been mentioned, folded, with its binding.
    pub fn class_bindings(&self) -> impl Iterator<Item = (&[u8], &'static ClassBinding)> {
        self.bindings.classes.iter().map(|(name, &binding)| (&**name, binding))
    }

    /// As [`Vm::class_bindings`], for functions.
    pub fn function_bindings(&self) -> impl Iterator<Item = (&[u8], &'static FunctionBinding)> {
        self.bindings.functions.iter().map(|(name, &binding)| (&**name, binding))
    }

    /// As [`Vm::class_bindings`], for constants.
    pub fn constant_bindings(&self) -> impl Iterator<Item = (&[u8], &'static ConstantBinding)> {
        self.bindings.constants.iter().map(|(name, &binding)| (&**name, binding))
    }

    pub fn definitions(&self) -> &Definitions {
        &self.request.definitions
    }

    /// Whether scripts are to take a builtin, whose name is spelled as tables do, for absent.
    pub fn is_hidden(&self, kind: Kind, name: &[u8]) -> bool {
        self.withheld.iter().any(|withheld| withheld.as_bytes() == name)
            || kind == Kind::Function && self.is_disabled_function(name)
    }

    /// Loads the builtin unit that declares a name, spelled as tables do, and binds its functions and constants.
    pub(crate) fn load_builtin(&mut self, kind: Kind, name: &[u8]) -> Option<&'static LoadedUnit> {
        if self.is_hidden(kind, name) {
            return None;
        }
        let builtin = self.find_builtin(kind, name)?;
        let unit = self.keep_builtin(builtin);
        for &id in &unit.unit.hoisted_functions {
            let func = self.func(unit, id, None);
            let binding = self.function_binding(&func.name);
            if binding.defined.get().is_none() {
                binding.defined.set_permanently(func);
                binding.resolved.set_permanently(func);
            }
        }
        for (index, constant) in unit.unit.constants.iter().enumerate() {
            self.constant_binding(&constant.name).builtin.set(Some((unit, index)));
        }
        Some(unit)
    }

    /// The function of this name, a script's or a builtin.
    pub fn find_function(&mut self, name: &[u8]) -> Option<&'static Func> {
        let name = folded(name);
        let bound = |vm: &Self| vm.bindings.functions.get(&name[..])?.defined.get();
        bound(self).or_else(|| self.load_builtin(Kind::Function, &name).and_then(|_| bound(self)))
    }

    /// Declares a script's function.
    pub fn declare_function(&mut self, func: &'static Func) -> Result {
        if let Some(old) = self.find_function(&func.name) {
            let (path, line) = (&old.unit.path, old.declaration.lines.0);
            let place = if old.unit.is_builtin() {
                Vec::new()
            } else {
                cat!(" (previously declared in ", path, ":", line, ")")
            };
            let message = cat!("Cannot redeclare function ", func.name, "()", place);
            return Err(self.fatal_at(Level::COMPILE_ERROR, &message, &func.unit.path, func.declaration.lines.0));
        }
        let binding = self.function_binding(&func.name);
        self.bind_function(func, binding);
        Ok(())
    }

    fn bind_function(&mut self, func: &'static Func, binding: &'static FunctionBinding) {
        binding.defined.set(self, func);
        binding.resolved.set(self, func);
        self.request.definitions.functions.push(func);
        self.request.definitions.defeats_intrinsic |= func.by_reference != 0 && func.declaration.defeats_intrinsic();
    }

    /// Declares a unit's unconditional functions. A later request knows that no builtin has their names.
    pub(crate) fn hoist_functions(&mut self, unit: &'static LoadedUnit) -> Result {
        let Some(hoisted) = unit.hoisted.get() else {
            let declared = unit.unit.hoisted_functions.iter().map(|&id| {
                let func = self.func(unit, id, None);
                self.declare_function(func).map(|()| (func, self.function_binding(&func.name)))
            });
            return declared.collect::<Result<_>>().map(|declared| _ = unit.hoisted.set(declared));
        };
        hoisted.iter().try_for_each(|&(func, binding)| match binding.defined.get() {
            Some(_) => self.declare_function(func),
            None => {
                self.bind_function(func, binding);
                Ok(())
            }
        })
    }

    /// The value of the global constant of this name, a script's or a builtin.
    pub fn find_constant(&mut self, name: &[u8]) -> Result<Option<Value>> {
        let name = folded_constant(name);
        let known = |vm: &Self| {
            let binding = *vm.bindings.constants.get(&name[..])?;
            (binding.defined.is_filled() || binding.builtin.get().is_some()).then_some(binding)
        };
        let Some(binding) = known(self).or_else(|| self.load_builtin(Kind::Constant, &name).and_then(|_| known(self)))
        else {
            let words = [("true", Value::TRUE), ("false", Value::FALSE), ("null", Value::NULL)];
            return Ok(words
                .into_iter()
                .find(|(word, _)| name.eq_ignore_ascii_case(word.as_bytes()))
                .map(|(_, value)| value));
        };
        if let (false, Some((unit, index))) = (binding.defined.is_filled(), binding.builtin.get()) {
            let constant = &unit.unit.constants[index];
            let value = match &constant.value {
                Some(initializer) => self.evaluate(unit, initializer, None)?,
                None => self.native_constant(unit, &constant.name)?,
            };
            if matches!(constant.value, Some(Initializer::Literal(_))) {
                binding.defined.fill_permanently(value);
            } else {
                self.fill(&binding.defined, value);
            }
        }
        Ok(binding.defined.get())
    }

    /// The constant `name`, or failing that `global`, as code in a unit reads it; and whether any read would do the same.
    pub fn global_constant(&mut self, unit: &LoadedUnit, name: &Str, global: &Str) -> Result<(Value, bool)> {
        if let Some(offset) = unit.unit.halt_offset.filter(|_| global.as_bytes() == b"__COMPILER_HALT_OFFSET__") {
            return Ok((offset.into(), false));
        }
        let (found, meant) = match self.find_constant(name)? {
            None if global != name => (self.find_constant(global)?, global),
            found => (found, name),
        };
        let value = found.ok_or_else(|| self.error("Error", cat!("Undefined constant \"", name, "\"")))?;
        Ok((value, !self.report_deprecated_constant(meant)?))
    }

    /// The declaration of a constant that has been looked up, if it is a builtin or has attributes.
    pub fn constant_declaration(&self, name: &[u8]) -> Option<ConstantDeclaration> {
        let binding = *self.bindings.constants.get(&folded_constant(name)[..])?;
        let mut annotated = self.request.definitions.annotated.iter();
        binding.builtin_declaration().or_else(|| Some(annotated.find(|entry| std::ptr::eq(entry.0, binding))?.1))
    }

    /// Evaluates a builtin's default, which may name a deprecated constant through no fault of the script's.
    pub(crate) fn without_constant_deprecations<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.request.definitions.is_lenient = true;
        let outcome = evaluate(self);
        self.request.definitions.is_lenient = false;
        outcome
    }

    /// Reports the use of a constant if it is deprecated, and says whether it is.
    pub fn report_deprecated_constant(&mut self, name: &[u8]) -> Result<bool> {
        if let Some(constant) = self.unstable_constant(name) {
            return self.deprecated(constant.deprecation).map(|()| true);
        }
        let is_deprecated = |(_, constant): &ConstantDeclaration| has_attribute(&constant.annotations, "Deprecated");
        let Some((unit, constant)) = self.constant_declaration(name).filter(is_deprecated) else { return Ok(false) };
        // The attribute's own arguments may use the constant.
        let reporting = &mut self.request.definitions.reporting;
        if reporting.contains(&&constant.name[..]) || self.request.definitions.is_lenient {
            return Ok(true);
        }
        reporting.push(&constant.name);
        let outcome = self.report_deprecated(&constant.annotations, unit, None, &cat!("Constant ", constant.name));
        self.request.definitions.reporting.pop();
        outcome.map(|()| true)
    }

    /// Defines or changes a constant, unless the script has taken its name.
    pub fn set_unstable_constant(&mut self, constant: &'static UnstableConstant, value: Value) {
        let binding = self.constant_binding(constant.name.as_bytes());
        if !binding.defined.is_filled() {
            self.request.definitions.unstable_constants.push(constant);
        }
        if self.unstable_constant(constant.name.as_bytes()).is_some() {
            self.fill(&binding.defined, value);
        }
    }

    pub fn unstable_constant(&self, name: &[u8]) -> Option<&'static UnstableConstant> {
        self.request.definitions.unstable_constants.iter().copied().find(|constant| constant.name.as_bytes() == name)
    }

    /// The value of a builtin constant that is declared as `UNKNOWN`.
    pub(crate) fn native_constant(&mut self, unit: &LoadedUnit, name: &[u8]) -> Result<Value> {
        unit.builtin.and_then(|(natives, _)| natives.constant(name)).map_or(Ok(Value::NULL), |supply| supply(self))
    }

    /// Defines a script's constant, or warns that it exists and returns false.
    pub fn declare_constant(&mut self, name: &Str, value: Value) -> Result<bool> {
        if self.find_constant(name)?.is_some() || name.as_bytes() == b"__COMPILER_HALT_OFFSET__" {
            self.warning(cat!("Constant ", folded_constant(name), " already defined, this will be an error in PHP 9"))?;
            return Ok(false);
        }
        let binding = self.constant_binding(name);
        let unit = self.script_frame().map(|frame| frame.func.unit);
        let declaration = unit
            .filter(|_| self.is_running(howdah_bytecode::Op::DeclareConst))
            .and_then(|unit| Some((unit, unit.unit.constants.iter().find(|own| *own.name == **name)?)));
        match declaration {
            // Its first use finds out whether it is deprecated.
            Some(declaration) => self.request.definitions.annotated.push((binding, declaration)),
            None => self.fill(&binding.resolved, value.clone()),
        }
        self.fill(&binding.defined, value);
        self.request.definitions.constants.push((name.clone(), unit));
        Ok(true)
    }
}
