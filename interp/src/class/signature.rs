//! Whether one method's signature can stand in for another's, and how messages spell a signature.

use howdah_bytecode::{Constant, FunctionFlags, Initializer, Param, ParamFlags, Type, TypeMask};
use howdah_value::{cat, number};

use super::Class;
use super::variance::{ScopedType, Verdict, World};
use crate::Func;

/// A method, and the class that its types are read in. For a trait's abstract method, that is the trait's user.
#[derive(Clone, Copy)]
pub(super) struct Method {
    pub func: &'static Func,
    pub scope: &'static Class,
}

/// How well a method stands in for the one that it overrides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compatibility {
    Full,
    /// Only a builtin's tentative return type is broken.
    Tentative,
    /// It depends on a class that is not loaded.
    Unknown,
    None,
}

pub(super) fn compare(world: &mut World<'_>, child: Method, parent: Method) -> Compatibility {
    let parameters = compare_parameters(world, child, parent);
    let returns_reference = |method: Method| method.func.flags.contains(FunctionFlags::RETURNS_REFERENCE);
    if parameters == Verdict::No || (returns_reference(parent) && !returns_reference(child)) {
        return Compatibility::None;
    }
    let (narrow, wide) = (&child.func.declaration.return_type, &parent.func.declaration.return_type);
    let result = match (narrow.is_declared(), wide.is_declared()) {
        (_, false) => Verdict::Yes,
        (false, true) => Verdict::No,
        (true, true) => world.is_subtype(child.scoped(narrow), parent.scoped(wide)),
    };
    match (parameters, result) {
        (_, Verdict::No) if !parent.func.flags.contains(FunctionFlags::TENTATIVE_RETURN_TYPE) => Compatibility::None,
        (Verdict::Unknown, _) | (_, Verdict::Unknown) => Compatibility::Unknown,
        (_, Verdict::No) => Compatibility::Tentative,
        _ => Compatibility::Full,
    }
}

fn compare_parameters(world: &mut World<'_>, child: Method, parent: Method) -> Verdict {
    if child.func.required > parent.func.required || (parent.func.is_variadic() && !child.func.is_variadic()) {
        return Verdict::No;
    }
    let mut verdict = Verdict::Yes;
    for position in 0..child.func.declaration.params.len().max(parent.func.declaration.params.len()) {
        let Some(old) = parent.parameter(position) else { break };
        let Some(new) = child.parameter(position) else { return Verdict::No };
        if (old.flags ^ new.flags).contains(ParamFlags::BY_REFERENCE) {
            return Verdict::No;
        }
        if new.ty.is_declared() && !new.ty.mask.contains(TypeMask::MIXED) {
            let fits = if old.ty.is_declared() {
                world.is_subtype(parent.scoped(&old.ty), child.scoped(&new.ty))
            } else {
                Verdict::No
            };
            verdict = verdict.min(fits);
        }
    }
    verdict
}

impl Method {
    fn scoped(self, ty: &'static Type) -> ScopedType {
        ScopedType { ty, scope: self.scope }
    }

    /// The parameter that takes the argument at a position.
    fn parameter(self, position: usize) -> Option<&'static Param> {
        let params = &self.func.declaration.params;
        params.get(position).or_else(|| params.last().filter(|_| self.func.is_variadic()))
    }

    /// `Class::name(int $a = 1): void`.
    pub fn spelling(self) -> Vec<u8> {
        let declaration = self.func.declaration;
        let reference = if self.func.flags.contains(FunctionFlags::RETURNS_REFERENCE) { "& " } else { "" };
        let params: Vec<_> =
            declaration.params.iter().zip(0..).map(|(param, position)| self.spell_parameter(param, position)).collect();
        let mut text = cat!(reference, self.func.full_name(), "(", params.join(&b", "[..]), ")");
        if declaration.return_type.is_declared() {
            text.extend(cat!(": ", self.scoped(&declaration.return_type).spelling()));
        }
        text
    }

    fn spell_parameter(self, param: &'static Param, position: u32) -> Vec<u8> {
        let mark = |flag, text| if param.flags.contains(flag) { text } else { "" };
        let mut text = if param.ty.is_declared() { cat!(self.scoped(&param.ty).spelling(), " ") } else { Vec::new() };
        text.extend(cat!(mark(ParamFlags::BY_REFERENCE, "&"), mark(ParamFlags::VARIADIC, "..."), "$", param.name));
        if position >= self.func.required && !param.flags.contains(ParamFlags::VARIADIC) {
            let default = param.default.as_ref().map(|default| spell_default(default, self.func.unit.is_builtin()));
            text.extend(cat!(" = ", default.unwrap_or_else(|| cat!("<default>"))));
        }
        text
    }
}

fn spell_default(default: &Initializer, is_builtin: bool) -> Vec<u8> {
    const SHOWN_BYTES: usize = 10;
    match default {
        Initializer::Code(_, text) if is_builtin => default.constant_name().unwrap_or(text).to_vec(),
        Initializer::Code(..) => default.constant_name().unwrap_or(b"<expression>").to_vec(),
        Initializer::Literal(Constant::Null) => cat!("null"),
        Initializer::Literal(Constant::Bool(flag)) => cat!(if *flag { "true" } else { "false" }),
        Initializer::Literal(Constant::Int(int)) => cat!(*int),
        Initializer::Literal(Constant::Float(float)) => cat!(number::float_text(*float)),
        Initializer::Literal(Constant::String(text)) if is_builtin => cat!("\"", text, "\""),
        Initializer::Literal(Constant::String(text)) if text.len() > SHOWN_BYTES => {
            cat!("'", text[..SHOWN_BYTES], "...'")
        }
        Initializer::Literal(Constant::String(text)) => cat!("'", text, "'"),
        Initializer::Literal(Constant::List(items)) if items.is_empty() => cat!("[]"),
        Initializer::Literal(Constant::List(_) | Constant::Map(_)) => cat!("[...]"),
    }
}
