//! The attributes that turn a use into a diagnostic: `#[\Deprecated]` and `#[\NoDiscard]`.

use howdah_bytecode::{Annotations, Attribute};
use howdah_value::{Array, Level, Result, cat};

use crate::class::Class;
use crate::{Func, LoadedUnit, Vm};

fn find<'a>(annotations: &'a Annotations, name: &str) -> Option<&'a Attribute> {
    annotations.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name.as_bytes()))
}

impl Func {
    /// Whether it is marked `#[\NoDiscard]`.
    pub(crate) fn must_be_used(&self) -> bool {
        find(&self.declaration.annotations, "NoDiscard").is_some()
    }
}

impl Vm {
    /// Reports the use of something marked `#[\Deprecated]`, if it is. The subject reads like `Function f()`.
    pub fn report_deprecated(
        &mut self,
        annotations: &Annotations,
        unit: &'static LoadedUnit,
        scope: Option<&'static Class>,
        subject: &[u8],
    ) -> Result {
        let Some(attribute) = find(annotations, "Deprecated") else { return Ok(()) };
        let details = self.details(attribute, unit, scope, &[("since", " since "), ("message", ", ")])?;
        let level = if unit.is_builtin() { Level::DEPRECATED } else { Level::USER_DEPRECATED };
        self.raise_here(level, &cat!(subject, " is deprecated", details))
    }

    /// Reports a call whose result is dropped, if the function is marked `#[\NoDiscard]`.
    pub(crate) fn report_discarded(&mut self, func: &'static Func, name: &[u8]) -> Result {
        let Some(attribute) = find(&func.declaration.annotations, "NoDiscard") else { return Ok(()) };
        let details = self.details(attribute, func.unit, func.scope, &[("message", ", ")])?;
        let kind = if func.scope.is_some() && !func.is_closure() { "method " } else { "function " };
        let advice = "() should either be used or intentionally ignored by casting it as (void)";
        let level = if func.unit.is_builtin() { Level::WARNING } else { Level::USER_WARNING };
        self.raise_here(level, &cat!("The return value of ", kind, name, advice, details))
    }

    /// Joins those of an attribute's properties that are not empty, each after the words that lead up to it.
    fn details(
        &mut self,
        attribute: &Attribute,
        unit: &'static LoadedUnit,
        scope: Option<&'static Class>,
        properties: &[(&str, &str)],
    ) -> Result<Vec<u8>> {
        let (mut arguments, mut text) = (Array::new(), Vec::new());
        for (name, initializer) in &attribute.arguments {
            let value = self.evaluate(unit, initializer, scope)?;
            match name {
                Some(name) => arguments.set(&name[..], value),
                None => arguments.push(value),
            }
        }
        let class = self.require_class(&attribute.name)?;
        if arguments.is_empty() {
            return Ok(text);
        }
        // The constructor checks and coerces the arguments.
        let marker = self.instantiate(class)?;
        self.construct_attribute(unit, attribute, &marker, &arguments)?;
        for &(name, lead) in properties {
            let value = self.read_property(&marker, &name.into(), None)?;
            text.extend(
                value.as_str().filter(|part| !part.is_empty()).map(|part| cat!(lead, part)).unwrap_or_default(),
            );
        }
        Ok(text)
    }
}
