//! Declarations, and the checks that PHP makes on them without looking at any other.

mod attributes;
mod classes;
mod functions;
mod initializers;
mod magic_methods;
mod parameters;
mod properties;
mod types;

use howdah_bytecode::{ClassConstant, Modifiers, Op};
use howdah_syntax::ast::{self, ImportKind};

use self::attributes::Target;
use self::initializers::Place;
use crate::assembler::NONE;
use crate::context::Compiler;
use crate::error::Result;
use crate::fold;

/// Modifiers as written, in the bytecode's terms.
fn modifiers(written: ast::Modifiers) -> Modifiers {
    written.iter_names().filter_map(|(name, _)| Modifiers::from_name(name)).collect()
}

/// The same for a member, which is public unless it says otherwise.
fn member_modifiers(written: ast::Modifiers) -> Modifiers {
    let has_visibility = written.intersects(ast::Modifiers::VISIBILITY);
    modifiers(if has_visibility { written } else { written | ast::Modifiers::PUBLIC })
}

impl<'a> Compiler<'a> {
    pub fn global_constants(
        &mut self,
        constants: &[ast::Constant<'a>],
        attributes: &[ast::Attribute<'a>],
    ) -> Result<()> {
        let is_ambiguous = constants.len() > 1 && !attributes.is_empty();
        forbid!(self, is_ambiguous, "Cannot apply attributes to multiple constants at once");
        for constant in constants {
            self.code.line = constant.line;
            forbid!(self, fold::keyword(constant.name).is_some(), "Cannot redeclare constant '{}'", constant.name);
            let name = self.names.declare(ImportKind::Constant, constant.name);
            let name = name.map_err(|name| {
                self.error(text!("Cannot declare const {} because the name is already in use", name))
            })?;
            let (annotations, _) = self.annotations(attributes, constant.doc_comment, Target::Constant)?;
            if self.is_builtin() {
                let value = self.optional_initializer(Some(constant.value), Place::Global)?;
                let constant =
                    ClassConstant { name, modifiers: Modifiers::PUBLIC, value, annotations, ..Default::default() };
                self.unit.constants.push(constant);
                continue;
            }
            if !annotations.attributes.is_empty() {
                self.unit.constants.push(ClassConstant { name: name.clone(), annotations, ..Default::default() });
            }
            let top = self.code.top();
            let value = self.constant_expression(constant.value, Place::Global, Self::operand)?;
            let name = self.code.string(&name);
            self.code.emit(Op::DeclareConst, name, value, NONE);
            self.code.set_top(top);
        }
        Ok(())
    }
}
