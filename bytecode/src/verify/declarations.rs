//! Checks that a unit's declarations refer to functions and classes that it has. Reads no code.

use super::{Check, VerifyError};
use crate::{Annotations, Class, ClassConstant, Function, FunctionId, Initializer, Unit};

pub(crate) fn verify_declarations(unit: &Unit) -> Result<(), VerifyError> {
    let declarations = Declarations(unit);
    declarations.unit().map_err(|problem| VerifyError { place: "the unit".into(), problem })?;
    let named = |kind, name: &[u8], problem| VerifyError { place: format!("{kind} {}", name.escape_ascii()), problem };
    for function in &unit.functions {
        declarations.function(function).map_err(|problem| named("function", &function.name, problem))?;
    }
    for class in &unit.classes {
        declarations.class(class).map_err(|problem| named("class", &class.name, problem))?;
    }
    Ok(())
}

struct Declarations<'a>(&'a Unit);

impl Declarations<'_> {
    fn unit(&self) -> Check {
        let unit = self.0;
        self.takes(unit.main, 0)?;
        for &id in &unit.hoisted_functions {
            self.find(id)?;
        }
        for id in &unit.hoisted_classes {
            ensure!((id.0 as usize) < unit.classes.len(), "there is no class #{}", id.0);
        }
        self.constants(&unit.constants)
    }

    fn function(&self, function: &Function) -> Check {
        ensure!(function.required as usize <= function.params.len(), "it requires more parameters than it has");
        for param in &function.params {
            self.initializer(param.default.as_ref())?;
            self.annotations(&param.annotations)?;
        }
        self.annotations(&function.annotations)
    }

    fn class(&self, class: &Class) -> Check {
        for &id in &class.methods {
            self.find(id)?;
        }
        for property in &class.properties {
            property.get_hook.map_or(Ok(()), |hook| self.takes(hook, 0))?;
            property.set_hook.map_or(Ok(()), |hook| self.takes(hook, 1))?;
            self.initializer(property.default.as_ref())?;
            self.annotations(&property.annotations)?;
        }
        self.constants(&class.constants)?;
        self.annotations(&class.annotations)
    }

    fn constants(&self, constants: &[ClassConstant]) -> Check {
        constants.iter().try_for_each(|constant| {
            self.initializer(constant.value.as_ref())?;
            self.annotations(&constant.annotations)
        })
    }

    fn annotations(&self, annotations: &Annotations) -> Check {
        let mut arguments = annotations.attributes.iter().flat_map(|attribute| &attribute.arguments);
        arguments.try_for_each(|(_, value)| self.initializer(Some(value)))
    }

    fn initializer(&self, initializer: Option<&Initializer>) -> Check {
        match initializer {
            Some(&Initializer::Code(id, _)) => self.takes(id, 0),
            _ => Ok(()),
        }
    }

    fn takes(&self, id: FunctionId, params: usize) -> Check {
        ensure!(self.find(id)?.params.len() == params, "function #{} must have {params} parameters", id.0);
        Ok(())
    }

    fn find(&self, id: FunctionId) -> Result<&Function, String> {
        self.0.functions.get(id.0 as usize).ok_or_else(|| format!("there is no function #{}", id.0))
    }
}
