//! The signatures that magic methods must have.

use howdah_bytecode::{Function, Modifiers, ParamFlags, TypeMask};

use super::attributes::has_attribute;
use super::types::built_in;
use crate::context::Compiler;
use crate::error::{Level, Result};
use crate::names::is_one_of;

const ANY: TypeMask = TypeMask::MIXED;
const STRING: TypeMask = TypeMask::STRING;
const ARRAY: TypeMask = TypeMask::ARRAY;
const VOID: TypeMask = TypeMask::VOID;
/// No return type may be declared.
const NOTHING: TypeMask = TypeMask::empty();

/// A method's name, its parameters if they are fixed, and its result.
const SIGNATURES: &[(&str, Option<&[TypeMask]>, TypeMask)] = &[
    ("__construct", None, NOTHING),
    ("__destruct", Some(&[]), NOTHING),
    ("__clone", Some(&[]), VOID),
    ("__get", Some(&[STRING]), ANY),
    ("__set", Some(&[STRING, ANY]), VOID),
    ("__unset", Some(&[STRING]), VOID),
    ("__isset", Some(&[STRING]), TypeMask::BOOL),
    ("__call", Some(&[STRING, ARRAY]), ANY),
    ("__callStatic", Some(&[STRING, ARRAY]), ANY),
    ("__toString", Some(&[]), STRING),
    ("__debugInfo", Some(&[]), ARRAY.union(TypeMask::NULL)),
    ("__serialize", Some(&[]), ARRAY),
    ("__unserialize", Some(&[ARRAY]), VOID),
    ("__set_state", Some(&[ARRAY]), TypeMask::OBJECT),
    ("__invoke", None, ANY),
    ("__sleep", Some(&[]), ARRAY),
    ("__wakeup", Some(&[]), VOID),
];

impl Compiler<'_> {
    pub(super) fn check_magic_method(&mut self, method: &Function) -> Result<()> {
        let Some(&(magic, parameters, result)) = SIGNATURES.iter().find(|(name, ..)| is_one_of(&method.name, &[name]))
        else {
            return Ok(());
        };
        let name = text!("{}::{}()", self.class_name(), method.name);
        if let Some(parameters) = parameters {
            self.check_arity(&name, method, parameters.len())?;
        }
        let must_be_static = matches!(magic, "__callStatic" | "__set_state");
        if method.modifiers.contains(Modifiers::STATIC) != must_be_static {
            bail!(self, "Method {} {} be static", name, if must_be_static { "must" } else { "cannot" });
        }
        if !method.modifiers.contains(Modifiers::PUBLIC) && !matches!(magic, "__construct" | "__destruct" | "__clone") {
            self.warn(Level::Warning, text!("The magic method {} must have public visibility", name));
        }
        for (number, (param, &expected)) in (1..).zip(method.params.iter().zip(parameters.unwrap_or_default())) {
            let accepted =
                if param.ty.mask.contains(TypeMask::ITERABLE) { param.ty.mask | ARRAY } else { param.ty.mask };
            if expected != ANY && param.ty.is_declared() && !accepted.intersects(expected | ANY) {
                let (number, expected) = (format!("{number}"), built_in(expected).spelling());
                bail!(
                    self,
                    "{}: Parameter #{} (${}) must be of type {} when declared",
                    name,
                    number,
                    param.name,
                    expected
                );
            }
        }
        let returns_nothing = result == NOTHING || result == VOID;
        forbid!(
            self,
            returns_nothing && has_attribute(&method.annotations, "NoDiscard"),
            "Method {}::{} cannot be #[\\NoDiscard]",
            self.class_name(),
            method.name
        );
        self.check_result(&name, method, result)
    }

    fn check_arity(&self, name: &[u8], method: &Function, expected: usize) -> Result<()> {
        let count = method.params.iter().filter(|param| !param.flags.contains(ParamFlags::VARIADIC)).count();
        match expected {
            _ if count == expected => {}
            0 => bail!(self, "Method {} cannot take arguments", name),
            1 => bail!(self, "Method {} must take exactly 1 argument", name),
            _ => bail!(self, "Method {} must take exactly {} arguments", name, expected.to_string()),
        }
        let by_ref = method.params[..count].iter().any(|param| param.flags.contains(ParamFlags::BY_REFERENCE));
        forbid!(self, by_ref, "Method {} cannot take arguments by reference", name);
        Ok(())
    }

    fn check_result(&self, name: &[u8], method: &Function, expected: TypeMask) -> Result<()> {
        let ty = &method.return_type;
        forbid!(self, expected == NOTHING && ty.is_declared(), "Method {} cannot declare a return type", name);
        let mut mask = ty.mask - TypeMask::STATIC - TypeMask::NEVER;
        if !ty.classes.is_empty() || ty.mask.contains(TypeMask::STATIC) {
            mask |= TypeMask::OBJECT;
        }
        if expected != ANY && !expected.contains(mask) {
            bail!(self, "{}: Return type must be {} when declared", name, built_in(expected).spelling());
        }
        Ok(())
    }
}
