//! Paths in general: reading one here, and in [`walk`] and [`write`], changing what it names.

mod walk;
mod write;

use howdah_bytecode::op::ReadMode;
use howdah_bytecode::{ClassKind, Op, Operand};
use howdah_value::{Result, Str, Value, cat};
pub(crate) use walk::{Purpose, Walk};
pub(crate) use write::Change;

use crate::Vm;
use crate::at::At;
use crate::class::{Class, ClassFlags};
use crate::property::PropertyCache;
use crate::{Accessor, Func};

/// What stands for a name in the site cache where that has a `get` hook. No string has this address.
const HOOK: usize = 1;

impl At {
    /// The scope that a `Var` or `Global` step looks in.
    fn variable_scope(self) -> Option<crate::FramePtr> {
        (self.op.get() == Op::Var).then_some(self.frame)
    }

    /// Lets a `GetProp` or `Prop` step find a property by itself next time.
    pub(crate) fn cache_property(self, vm: &mut Vm, operand: Operand, class: &'static Class, name: &Str) {
        let is_cacheable = self.raw(operand).as_str().is_some_and(Str::is_interned) && self.x == 0;
        let key = if operand.is_const() { 0 } else { name.address() };
        if !is_cacheable || self.key.get() == class.address() || vm.site_cache.get(self.ip, class, key).is_some() {
            return;
        }
        match PropertyCache::for_site(class, name, self.frame.func.scope) {
            Some(cache) if operand.is_const() => self.cache_for(vm, class, cache.0),
            Some(cache) => vm.site_cache.set(self.ip, class, key, cache.0),
            None => {}
        }
    }
}

impl Vm {
    fn warn_undefined_variable(&mut self, step: At, name: &Str) -> Result {
        self.warning(cat!(
            if step.op.get() == Op::Global { "Undefined global variable $" } else { "Undefined variable $" },
            name
        ))
    }

    /// `$container->$name`, for the instruction `at`, whose `operand` gave the name.
    pub(crate) fn read_member(
        &mut self,
        at: At,
        operand: Operand,
        container: &Value,
        name: &Value,
        mode: ReadMode,
    ) -> Result<Value> {
        let Some(object) = container.as_object() else {
            if mode == ReadMode::Read {
                let name = name.to_str(self)?;
                self.warning(cat!("Attempt to read property \"", name, "\" on ", container.describe()))?;
            }
            return Ok(Value::NULL);
        };
        let name = name.to_str(self)?;
        if let Some(hook) = self.site_cache.get(at.ip, Class::of(object), HOOK) {
            // SAFETY: a function's address is what is cached under that key.
            return self.call_method(unsafe { &*(hook as *const Func) }, object, &[]);
        }
        if Class::of(object).kind != ClassKind::Enum && self.initializer_frame().is_some() {
            return Err(self.error("Error", "Fetching properties on non-enums in constant expressions is not allowed"));
        }
        at.cache_property(self, operand, Class::of(object), &name);
        let class = Class::of(object);
        if class.flags.contains(ClassFlags::HAS_HOOKS)
            && operand.is_const()
            && let Some(Accessor::Hook(hook)) = class.accessor(&name, at.frame.func, false)
        {
            self.site_cache.set(at.ip, class, HOOK, hook.address());
        }
        Ok(self.fetch_property(object, &name, at.frame.func.scope, mode)?.unwrap_or_default())
    }

    pub(crate) fn read_path(&mut self, at: At, mode: ReadMode) -> Result<Value> {
        let inner_mode = if mode == ReadMode::Read { mode } else { ReadMode::Quiet };
        let mut current = match at.b {
            Operand::NONE => Value::NULL,
            base if mode == ReadMode::Read => at.read(self, base)?,
            base => Some(at.peek(base).clone()).filter(|value| !value.is_null()).unwrap_or_default(),
        };
        for step in at.extensions() {
            let mode = if step.next() == at.after() { mode } else { inner_mode };
            if step.op.get() == Op::Append {
                return Err(self.error("Error", "Cannot use [] for reading"));
            }
            let key = step.read(self, step.b)?;
            current = match step.op.get() {
                Op::Dim => self.read_element(&current, &key, mode)?,
                Op::Prop => self.read_member(step, step.b, &current, &key, mode)?,
                Op::StaticProp => {
                    let (class, name) = (step.class(self, step.c)?, key.to_str(self)?);
                    self.fetch_static(Some(step), class, &name, at.frame.func.scope, mode)?
                }
                _ => {
                    let name = key.to_str(self)?;
                    match self.read_variable(step.variable_scope(), &name) {
                        Some(value) => value.into_unref(),
                        None if mode == ReadMode::Read => {
                            self.warn_undefined_variable(step, &name).map(|()| Value::NULL)?
                        }
                        None => Value::NULL,
                    }
                }
            };
        }
        Ok(match mode {
            ReadMode::Isset => Value::bool(!current.is_null()),
            ReadMode::Empty => Value::bool(!self.truth(&current)?),
            ReadMode::Read | ReadMode::Quiet => current,
        })
    }
}
