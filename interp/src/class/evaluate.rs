//! The parts of a class that each request evaluates: constants, defaults and static properties.

use howdah_bytecode::{ClassKind, FunctionFlags, Initializer, Modifiers, OperandKind, RelativeClass};
use howdah_value::{Result, Str, Value, cat};

use super::{Class, ClassFlags, Constant, Property, has_attribute, kind_name, visibility_name};
use crate::type_check::Coercion;
use crate::{FramePtr, TypeCheck, Vm};

impl Constant {
    /// Whether it is marked `#[\Deprecated]`.
    pub fn is_deprecated(&self) -> bool {
        has_attribute(&self.declaration.annotations, "Deprecated")
    }

    /// Where its value is kept.
    pub(super) fn cell(&self) -> &crate::RequestCell {
        if self.is_deprecated() { &self.deprecated_value } else { &self.value }
    }
}

impl Class {
    /// The function that alone makes instances of a builtin class which is marked `#[MadeBy]`.
    pub fn maker(&self) -> Option<&[u8]> {
        let mut attributes = self.declaration.annotations.attributes.iter().filter(|_| self.unit.is_builtin());
        match &attributes.find(|attribute| &attribute.name[..] == b"MadeBy")?.arguments[..] {
            [(_, howdah_bytecode::Initializer::Literal(howdah_bytecode::Constant::String(maker)))] => Some(maker),
            _ => None,
        }
    }
}

impl Vm {
    /// A new instance whose constructor is about to be called.
    pub fn instantiate_for_constructor(&mut self, class: &'static Class) -> Result<howdah_value::Object> {
        match class.maker() {
            Some(maker) => {
                Err(self.error("Error", cat!("Cannot directly construct ", class.name(), ", use ", maker, " instead")))
            }
            None => self.instantiate(class),
        }
    }

    /// Throws unless the class can have instances, and evaluates what they start with.
    pub fn prepare_instantiation(&mut self, class: &'static Class) -> Result {
        let refusal = match class.kind {
            ClassKind::Class if class.flags.contains(ClassFlags::CLOSURE) => {
                cat!("Instantiation of class Closure is not allowed")
            }
            ClassKind::Class if class.flags.contains(ClassFlags::GENERATOR) => {
                cat!("The \"Generator\" class is reserved for internal use and cannot be manually instantiated")
            }
            ClassKind::Class if class.declaration.modifiers.contains(Modifiers::ABSTRACT) => {
                cat!("Cannot instantiate abstract class ", class.name())
            }
            ClassKind::Class if class.flags.contains(ClassFlags::HAS_INITIALIZERS) => {
                self.initialize_statics(class)?;
                self.fill(&class.ready, Value::TRUE);
                return Ok(());
            }
            ClassKind::Class => {
                class.ready.fill_permanently(Value::TRUE);
                return Ok(());
            }
            kind => cat!("Cannot instantiate ", kind_name(kind), " ", class.name()),
        };
        Err(self.error("Error", refusal))
    }

    /// Gives the class's static properties their first values. As in PHP, its constants and defaults get theirs too.
    #[inline]
    pub fn initialize_statics(&mut self, class: &'static Class) -> Result {
        if class.evaluated.is_filled() { Ok(()) } else { self.evaluate_members(class) }
    }

    /// An autoloader may start this again from inside it, so each step skips what has been done.
    fn evaluate_members(&mut self, class: &'static Class) -> Result {
        self.check_native_stack()?;
        class.parent.map_or(Ok(()), |parent| self.initialize_statics(parent))?;
        if class.flags.contains(ClassFlags::HAS_INITIALIZERS) {
            for &constant in class.constants.values() {
                self.constant_value(constant)?;
            }
            self.evaluate_defaults(class)?;
        }
        for &property in class.properties.values() {
            if property.class == class
                && property.modifiers.contains(Modifiers::STATIC)
                && !property.storage.is_filled()
            {
                let value = self.property_default(property)?;
                if !property.storage.is_filled() {
                    self.fill(&property.storage, value);
                }
            }
        }
        if class.declaration.backing.is_declared() {
            self.index_cases(class)?;
        }
        self.fill(&class.evaluated, Value::TRUE);
        Ok(())
    }

    fn evaluate_defaults(&mut self, class: &'static Class) -> Result {
        for &property in &class.stored {
            let Some(slot) = property.slot.map(|slot| slot as usize) else { continue };
            if matches!(property.declaration.default, Some(Initializer::Code(..))) && !class.defaults[slot].is_filled()
            {
                let inherited = property.class.defaults[slot].get();
                let value = inherited.map_or_else(|| self.property_default(property), Ok)?;
                self.fill(&class.defaults[slot], value);
            }
        }
        Ok(())
    }

    /// The value that a property starts with: undefined if it is typed and has no default.
    pub fn property_default(&mut self, property: &'static Property) -> Result<Value> {
        let Some(code @ Initializer::Code(..)) = &property.declaration.default else {
            return Ok(super::link::literal_default(property.declaration));
        };
        let value = self.evaluate(property.unit, code, Some(property.class))?;
        self.typed_initial_value(&property.check, value, || cat!("property ", property.label()))
    }

    fn typed_initial_value(
        &mut self,
        check: &TypeCheck,
        value: Value,
        subject: impl FnOnce() -> Vec<u8>,
    ) -> Result<Value> {
        self.coerce(check, &value, Coercion::Strict)?.ok_or_else(|| {
            let (given, expected) = (value.type_or_class_name(), check.declared.spelling());
            self.error("TypeError", cat!("Cannot assign ", given, " to ", subject(), " of type ", expected))
        })
    }

    /// `Class::NAME`, as code in `scope` reads it.
    pub fn class_constant(
        &mut self,
        class: &'static Class,
        name: &Str,
        scope: Option<&'static Class>,
    ) -> Result<(&'static Constant, Value)> {
        let Some(&constant) = class.constants.get(name) else {
            return Err(self.error("Error", cat!("Undefined constant ", self.constant_as_written(class, name))));
        };
        let modifiers = constant.declaration.modifiers;
        if !constant.class.allows(modifiers, constant.class, scope) {
            let name = self.constant_as_written(class, name);
            return Err(self.error("Error", cat!("Cannot access ", visibility_name(modifiers), " constant ", name)));
        }
        if class.kind == ClassKind::Trait {
            return Err(
                self.error("Error", cat!("Cannot access trait constant ", class.name(), "::", name, " directly"))
            );
        }
        if class.declaration.backing.is_declared() && self.initializer_frame().is_none() {
            self.initialize_statics(class)?;
        }
        constant.value.get().map_or_else(|| self.read_slowly(class, constant), Ok).map(|value| (constant, value))
    }

    /// Reads a constant that is deprecated or has yet to be evaluated.
    fn read_slowly(&mut self, class: &'static Class, constant: &'static Constant) -> Result<Value> {
        let Constant { name, declaration, unit, .. } = constant;
        if self.request.classes.evaluating.iter().any(|&other| std::ptr::eq(other, constant)) {
            let message = cat!("Cannot declare self-referencing constant ", self.constant_as_written(class, name));
            return constant.cell().get().ok_or_else(|| self.error("Error", message));
        }
        if constant.is_deprecated() {
            let kind = if declaration.is_case { "Enum case " } else { "Constant " };
            let subject = cat!(kind, constant.class.display_name(), "::", name);
            let report =
                |vm: &mut Self| vm.report_deprecated(&declaration.annotations, unit, Some(constant.class), &subject);
            self.while_evaluating(constant, report)?;
        }
        // A script's own read is no part of a cycle: an autoloader that it starts may read the constant again.
        match self.initializer_frame() {
            Some(_) => self.while_evaluating(constant, |vm| vm.constant_value(constant)),
            None => self.constant_value(constant),
        }
    }

    /// The current frame, if it evaluates a constant expression.
    pub(crate) fn initializer_frame(&self) -> Option<FramePtr> {
        self.frame.filter(|frame| frame.func.flags.contains(FunctionFlags::INITIALIZER))
    }

    /// `Class::NAME`. In a constant expression, PHP's messages keep `self` and `parent`.
    fn constant_as_written(&self, class: &Class, name: &Str) -> Vec<u8> {
        match self.initializer_frame().and_then(|frame| Some(frame.instruction()?.b.kind())) {
            Some(OperandKind::Relative(RelativeClass::SelfClass)) => cat!("self::", name),
            Some(OperandKind::Relative(RelativeClass::Parent)) => cat!("parent::", name),
            _ => cat!(class.display_name(), "::", name),
        }
    }

    fn while_evaluating<T>(&mut self, constant: &'static Constant, work: impl FnOnce(&mut Self) -> T) -> T {
        self.request.classes.evaluating.push(constant);
        let result = work(self);
        self.request.classes.evaluating.retain(|&other| !std::ptr::eq(other, constant));
        result
    }

    /// A constant's value, with no regard to its visibility or deprecation.
    pub fn constant_value(&mut self, constant: &'static Constant) -> Result<Value> {
        let cell = constant.cell();
        if let Some(value) = cell.get() {
            return Ok(value);
        }
        let Constant { class, declaration, unit, name, .. } = constant;
        let full_name = || cat!(class.display_name(), "::", name);
        let value = match &declaration.value {
            Some(initializer) => Some(self.evaluate(unit, initializer, Some(class))?),
            None if declaration.is_case => None,
            None => Some(self.native_constant(unit, &full_name())?),
        };
        // An autoloader may have got there first, and a case must stay one object.
        if let Some(value) = cell.get() {
            return Ok(value);
        }
        let value = match value {
            Some(value) if !declaration.is_case && declaration.ty.is_declared() => {
                let check = TypeCheck::new(self, &declaration.ty, Some(class));
                self.typed_initial_value(&check, value, || cat!("class constant ", full_name()))?
            }
            Some(value) if !declaration.is_case => value,
            backing => self.new_case(constant, backing).into(),
        };
        self.fill(cell, value.clone());
        Ok(value)
    }
}
