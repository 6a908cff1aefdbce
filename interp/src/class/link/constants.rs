//! Linking a class's constants.

use howdah_bytecode::{self as bytecode, Initializer, Modifiers};
use howdah_value::{Str, cat};

use super::Linker;
use crate::class::obligation::{Obligation, Problem};
use crate::class::variance::ScopedType;
use crate::class::{Class, Constant, kind_name};
use crate::{LoadedUnit, RequestCell, literal};

/// A constant's value, if it is the same in every request.
pub(super) fn literal_value(declaration: &bytecode::ClassConstant) -> Option<&bytecode::Constant> {
    match &declaration.value {
        Some(Initializer::Literal(value)) if !declaration.is_case => Some(value),
        _ => None,
    }
}

impl Constant {
    pub(super) fn scoped_type(&self) -> ScopedType {
        ScopedType { ty: &self.declaration.ty, scope: self.class }
    }

    fn full_name(&self) -> Vec<u8> {
        cat!(self.class.display_name(), "::", self.name)
    }
}

impl Linker<'_> {
    pub(super) fn declare_constants(&mut self) {
        let class = self.class;
        self.members
            .constants
            .reserve(class.declaration.constants.len() + class.parent.map_or(0, |parent| parent.constants.len()));
        for declaration in &class.declaration.constants {
            self.add_constant(class.unit, declaration);
        }
    }

    pub(super) fn add_constant(&mut self, unit: &'static LoadedUnit, declaration: &'static bytecode::ClassConstant) {
        let (name, value, deprecated_value) =
            (Str::intern(&declaration.name), RequestCell::empty(), RequestCell::empty());
        let constant =
            self.vm.arena.keep(Constant { value, deprecated_value, name, class: self.class, declaration, unit });
        if let Some(value) = literal_value(declaration) {
            constant.cell().fill_permanently(literal(value));
        }
        self.members.constants.insert(constant.name.clone(), constant);
    }

    pub(super) fn inherit_constants(&mut self, parent: &'static Class) {
        for (name, &old) in
            parent.constants.iter().filter(|(_, old)| !old.declaration.modifiers.contains(Modifiers::PRIVATE))
        {
            let new = *self.members.constants.entry(name.clone()).or_insert(old);
            if !std::ptr::eq(new, old) {
                self.check_constant(new, old);
            }
        }
    }

    pub(super) fn implement_constants(&mut self, interface: &'static Class) {
        for (name, &old) in &interface.constants {
            let new = *self.members.constants.entry(name.clone()).or_insert(old);
            if new.class == old.class {
                continue;
            }
            if new.class == self.class || old.declaration.modifiers.contains(Modifiers::FINAL) {
                self.check_constant(new, old);
            } else {
                self.fail(cat!(
                    self.subject(),
                    " inherits both ",
                    new.full_name(),
                    " and ",
                    old.full_name(),
                    ", which is ambiguous"
                ));
            }
        }
    }

    fn check_constant(&mut self, new: &'static Constant, old: &'static Constant) {
        let origin = || cat!(kind_name(old.class.kind), " ", old.class.display_name());
        if let Some(message) =
            Self::access_problem(|| new.full_name(), new.declaration.modifiers, old.declaration.modifiers, origin)
        {
            self.fail(message);
        } else if old.declaration.modifiers.contains(Modifiers::FINAL) {
            self.fail(cat!(new.full_name(), " cannot override final constant ", old.full_name()));
        } else if old.declaration.ty.is_declared() {
            let expected = old.declaration.ty.spelling();
            let message =
                cat!("Type of ", new.full_name(), " must be compatible with ", old.full_name(), " of type ", expected);
            if new.declaration.ty.is_declared() {
                self.require(Obligation::Subtype(
                    new.scoped_type(),
                    old.scoped_type(),
                    Problem::in_class(self.class, message),
                ));
            } else {
                self.fail(message);
            }
        }
    }
}
