//! Static properties.

use howdah_bytecode::op::ReadMode;
use howdah_bytecode::{ClassKind, Modifiers};
use howdah_value::{Result, Str, Value, cat};

use super::PropertyCache;
use crate::Vm;
use crate::at::At;
use crate::class::{Class, Property};

impl Vm {
    /// A static property that a scope sees, initialised, and cached in the step that asked. Only the `Read` mode throws.
    fn find_static(
        &mut self,
        step: Option<At>,
        class: &'static Class,
        name: &Str,
        scope: Option<&'static Class>,
        mode: ReadMode,
    ) -> Result<Option<&'static Property>> {
        let property = match class.properties.get(name) {
            Some(property) if property.is_visible_from(scope) && property.modifiers.contains(Modifiers::STATIC) => {
                *property
            }
            _ if mode != ReadMode::Read => return Ok(None),
            Some(property) if !property.is_visible_from(scope) => return Err(self.hidden(property, class)),
            _ => {
                return Err(self
                    .error("Error", cat!("Access to undeclared static property ", class.display_name(), "::$", name)));
            }
        };
        self.initialize_statics(class)?;
        if class.kind == ClassKind::Trait {
            let advice = " is deprecated, it should only be accessed on a class using the trait";
            self.deprecated(cat!("Accessing static trait property ", property.label(), advice))?;
        } else if let Some(step) = step.filter(|step| step.b.is_const()) {
            step.cache_for(self, class, PropertyCache::of(property, scope).0);
        }
        Ok(Some(property))
    }

    pub(crate) fn fetch_static(
        &mut self,
        step: Option<At>,
        class: &'static Class,
        name: &Str,
        scope: Option<&'static Class>,
        mode: ReadMode,
    ) -> Result<Value> {
        let property = self.find_static(step, class, name, scope, mode)?;
        match (property, property.and_then(|property| property.storage.get())) {
            (Some(property), None) if mode == ReadMode::Read => Err(self.uninitialized(property)),
            (_, value) => Ok(value.unwrap_or_default().into_unref()),
        }
    }

    /// A static property that a scope may assign, or unless `is_whole`, change something in.
    pub(crate) fn writable_static(
        &mut self,
        step: Option<At>,
        class: &'static Class,
        name: &Str,
        scope: Option<&'static Class>,
        is_whole: bool,
    ) -> Result<&'static Property> {
        let property = self.find_static(step, class, name, scope, ReadMode::Read)?.expect("reading finds it or throws");
        let holds_object = || property.storage.get().is_some_and(|value| value.as_object().is_some());
        if property.is_writable_from(scope) || (!is_whole && holds_object()) {
            return Ok(property);
        }
        let is_assigned = is_whole && (step.is_none() || self.is_running(howdah_bytecode::Op::SetPath));
        Err(self.not_writable(property, if is_assigned { "modify" } else { "indirectly modify" }, scope))
    }

    /// `Class::$name`.
    pub fn read_static(&mut self, class: &'static Class, name: &Str, scope: Option<&'static Class>) -> Result<Value> {
        self.fetch_static(None, class, name, scope, ReadMode::Read)
    }

    /// `Class::$name = $value`.
    pub fn write_static(
        &mut self,
        class: &'static Class,
        name: &Str,
        value: Value,
        scope: Option<&'static Class>,
    ) -> Result {
        let property = self.writable_static(None, class, name, scope, true)?;
        self.store(property.storage.as_ptr(), Some(property), value).map(drop)
    }
}
