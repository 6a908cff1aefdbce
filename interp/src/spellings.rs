//! Looking a function, class, constant or method up by a string, as `function_exists` and callables do.
//!
//! The string is nearly always a literal. Literals are interned, so each is remembered by its address, which saves
//! folding and hashing it. It is remembered only once the libraries have been asked, so a miss is as quick as a hit.

use foldhash::HashMap;
use howdah_value::{Result, Str, Value};

use crate::bindings::ConstantBinding;
use crate::class::Class;
use crate::{ClassBinding, Func, FunctionBinding, Vm};

#[derive(Default)]
pub(crate) struct Spellings {
    functions: HashMap<usize, &'static FunctionBinding>,
    classes: HashMap<usize, &'static ClassBinding>,
    constants: HashMap<usize, &'static ConstantBinding>,
}

impl Vm {
    /// As [`Vm::find_function`].
    #[inline]
    pub fn function_named(&mut self, name: &Str) -> Option<&'static Func> {
        match self.spellings.functions.get(&name.address()) {
            Some(binding) => binding.defined.get(),
            None => self.learn_function(name),
        }
    }

    fn learn_function(&mut self, name: &Str) -> Option<&'static Func> {
        let func = self.find_function(name);
        if name.is_interned() {
            let binding = self.function_binding(name);
            self.spellings.functions.insert(name.address(), binding);
        }
        func
    }

    /// As [`Vm::loaded_class`].
    #[inline]
    pub fn class_named(&mut self, name: &Str) -> Option<&'static Class> {
        match self.spellings.classes.get(&name.address()) {
            Some(binding) => binding.get(),
            None => self.learn_class(name),
        }
    }

    fn learn_class(&mut self, name: &Str) -> Option<&'static Class> {
        let class = self.loaded_class(name);
        if name.is_interned() {
            let binding = self.class_binding(name);
            self.spellings.classes.insert(name.address(), binding);
        }
        class
    }

    /// As [`Vm::find_class`].
    #[inline]
    pub fn autoloaded_class_named(&mut self, name: &Str) -> Result<Option<&'static Class>> {
        self.class_named(name).map_or_else(|| self.autoload(name), |class| Ok(Some(class)))
    }

    /// The binding of a global constant whose name has been through [`Vm::learn_constant`], unless its value is yet to
    /// be worked out.
    #[inline]
    pub fn known_constant(&self, name: &Str) -> Option<&'static ConstantBinding> {
        let binding = *self.spellings.constants.get(&name.address())?;
        (binding.defined.is_filled() || binding.builtin_declaration().is_none()).then_some(binding)
    }

    /// As [`Vm::find_constant`].
    pub fn learn_constant(&mut self, name: &Str) -> Result<Option<Value>> {
        let value = self.find_constant(name)?;
        if name.is_interned() {
            let binding = self.constant_binding(name);
            // `true`, `false` and `null` have a value and no binding.
            if binding.defined.is_filled() == value.is_some() {
                self.spellings.constants.insert(name.address(), binding);
            }
        }
        Ok(value)
    }

    /// As [`Class::method`].
    #[inline]
    pub fn method_named(&mut self, class: &'static Class, name: &Str) -> Option<&'static Func> {
        let cached = self.site_cache.get(std::ptr::null(), class, name.address());
        let address = cached.unwrap_or_else(|| self.learn_method(class, name));
        // SAFETY: with no instruction, the cache holds a function's address or zero.
        unsafe { (address as *const Func).as_ref() }
    }

    fn learn_method(&mut self, class: &'static Class, name: &Str) -> usize {
        let address = class.method(name).map_or(0, Func::address);
        if name.is_interned() {
            self.site_cache.set(std::ptr::null(), class, name.address(), address);
        }
        address
    }
}
