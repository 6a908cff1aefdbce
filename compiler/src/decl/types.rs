//! Type declarations, and whether a default fits one.

use howdah_bytecode::{Bytes, Constant, Initializer, RelativeClass, Type, TypeMask};
use howdah_syntax::ast::{self, ImportKind, Name, NameKind};

use crate::context::Compiler;
use crate::error::{Level, Result};
use crate::fold;
use crate::names::{as_relative, is_one_of, is_reserved_class_name, relative_class};

const BUILT_IN: &[(&str, TypeMask)] = &[
    ("int", TypeMask::INT),
    ("string", TypeMask::STRING),
    ("array", TypeMask::ARRAY),
    ("bool", TypeMask::BOOL),
    ("void", TypeMask::VOID),
    ("float", TypeMask::FLOAT),
    ("mixed", TypeMask::MIXED),
    ("null", TypeMask::NULL),
    ("false", TypeMask::FALSE),
    ("true", TypeMask::TRUE),
    ("object", TypeMask::OBJECT),
    ("callable", TypeMask::CALLABLE),
    ("iterable", TypeMask::ITERABLE),
    ("never", TypeMask::NEVER),
];

pub(super) fn built_in(mask: TypeMask) -> Type {
    Type { mask, classes: Vec::new() }
}

fn intersection(names: &[Bytes]) -> Vec<u8> {
    names.join(&b'&')
}

fn includes(names: &[Bytes], name: &[u8]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

/// `ty` with `iterable` written out.
fn expanded(mut ty: Type) -> Type {
    if ty.mask.contains(TypeMask::ITERABLE) {
        ty.mask = (ty.mask - TypeMask::ITERABLE) | TypeMask::ARRAY;
        ty.classes.push(vec![b"Traversable"[..].into()]);
    }
    ty
}

/// Makes a literal default fit `ty`, or returns the name of its own type. Other defaults are checked when they run.
pub(super) fn fit_default(default: Option<&mut Initializer>, ty: &Type) -> std::result::Result<(), &'static str> {
    let Some(Initializer::Literal(value)) = default.filter(|_| ty.is_declared()) else { return Ok(()) };
    let (mask, name) = fold::type_of(value);
    match *value {
        _ if ty.mask.intersects(mask | TypeMask::MIXED) => {}
        Constant::Int(int) if ty.mask.contains(TypeMask::FLOAT) => *value = Constant::Float(int as f64),
        _ if mask == TypeMask::ARRAY && ty.mask.contains(TypeMask::ITERABLE) => {}
        _ => return Err(name),
    }
    Ok(())
}

/// Whether a `Generator` is of this type.
pub(super) fn admits_generator(ty: &Type) -> bool {
    let is_supertype = |name: &Bytes| is_one_of(name, &["Traversable", "Iterator", "Generator"]);
    ty.mask.intersects(TypeMask::OBJECT | TypeMask::MIXED | TypeMask::ITERABLE)
        || ty.classes.iter().flatten().any(is_supertype)
}

impl Compiler<'_> {
    pub fn declared_type(&mut self, ty: Option<ast::Type>) -> Result<Type> {
        let compiled = match ty {
            None => return Ok(Type::default()),
            Some(ast::Type::Named(name)) => return self.named_type(&name),
            Some(ast::Type::Intersection(names)) => return self.intersection_type(names),
            Some(ast::Type::Union(members)) => self.union_type(members)?,
            Some(ast::Type::Nullable(name)) => {
                let inner = self.named_type(&name)?;
                let is_mixed = inner.mask == TypeMask::MIXED;
                forbid!(self, is_mixed, "Type mixed cannot be marked as nullable since mixed already includes null");
                forbid!(self, inner.mask == TypeMask::NULL, "null cannot be marked as nullable");
                Type { mask: inner.mask | TypeMask::NULL, ..inner }
            }
        };
        forbid!(self, compiled.mask.contains(TypeMask::VOID), "Void can only be used as a standalone type");
        forbid!(self, compiled.mask.contains(TypeMask::NEVER), "never can only be used as a standalone type");
        Ok(compiled)
    }

    fn named_type(&mut self, name: &Name) -> Result<Type> {
        if let Some(&(word, mask)) = BUILT_IN.iter().find(|(word, _)| is_one_of(name.text, &[word])) {
            let is_keyword = mask.intersects(TypeMask::ARRAY | TypeMask::CALLABLE);
            let is_misused = is_keyword && name.kind != NameKind::Unqualified;
            forbid!(self, is_misused, "Cannot use \"{}\" as a type name as it is reserved", name.text);
            forbid!(self, name.kind != NameKind::Unqualified, "Type declaration '{}' must be unqualified", word);
            return Ok(built_in(mask));
        }
        let class = match as_relative(name) {
            Some(relative) => {
                self.check_relative_class(relative)?;
                if relative == RelativeClass::Static {
                    return Ok(built_in(TypeMask::STATIC));
                }
                self.known_class_name(relative).unwrap_or_else(|| name.text.to_ascii_lowercase().into())
            }
            None => {
                let class = self.resolve_class(name)?;
                forbid!(
                    self,
                    is_reserved_class_name(&class),
                    "Cannot use \"{}\" as a type name as it is reserved",
                    class
                );
                self.warn_of_confusable_type(name, &class);
                class
            }
        };
        Ok(Type { mask: TypeMask::empty(), classes: vec![vec![class]] })
    }

    fn warn_of_confusable_type(&mut self, name: &Name, class: &[u8]) {
        let meant = match name.text {
            b"boolean" => Some("bool"),
            b"integer" => Some("int"),
            b"double" => Some("float"),
            b"resource" => None,
            _ => return,
        };
        if name.kind != NameKind::Unqualified || self.names.imported(ImportKind::Class, name.text).is_some() {
            return;
        }
        let problem = match meant {
            Some(meant) => text!("will be interpreted as a class name. Did you mean \"{}\"?", meant),
            None => text!("is not a supported builtin type and will be interpreted as a class name."),
        };
        let import = if self.names.namespace().is_empty() { "" } else { " or import the class with \"use\"" };
        let message = text!("\"{}\" {} Write \"\\{}\"{} to suppress this warning", name.text, problem, class, import);
        self.warn(Level::CompileWarning, message);
    }

    fn intersection_type(&mut self, names: &[Name]) -> Result<Type> {
        let mut classes = Vec::new();
        for name in names {
            let mut member = self.named_type(name)?;
            let is_relative = member.classes.iter().flatten().any(|class| relative_class(class).is_some());
            let is_class = member.mask.is_empty() && !is_relative;
            let spelling = if is_relative { name.text.to_vec() } else { member.spelling() };
            forbid!(self, !is_class, "Type {} cannot be part of an intersection type", spelling);
            forbid!(self, includes(&classes, &spelling), "Duplicate type {} is redundant", spelling);
            classes.extend(member.classes.drain(..).flatten());
        }
        Ok(Type { mask: TypeMask::empty(), classes: vec![classes] })
    }

    fn union_type(&mut self, members: &[ast::Type]) -> Result<Type> {
        let mut union = Type::default();
        for &member in members {
            let member = self.declared_type(Some(member))?;
            forbid!(self, member.mask == TypeMask::MIXED, "Type mixed can only be used as a standalone type");
            self.check_new_member(&expanded(union.clone()), &expanded(member.clone()))?;
            union.mask |= member.mask;
            union.classes.extend(member.classes);
        }
        if union.mask.contains(TypeMask::OBJECT) && (!union.classes.is_empty() || union.mask.contains(TypeMask::STATIC))
        {
            bail!(self, "Type {} contains both object and a class type, which is redundant", union.spelling());
        }
        Ok(union)
    }

    /// Refuses a member of a union that adds nothing to it, or makes another add nothing.
    fn check_new_member(&self, union: &Type, member: &Type) -> Result<()> {
        let overlap = union.mask & member.mask;
        forbid!(self, !overlap.is_empty(), "Duplicate type {} is redundant", built_in(overlap).spelling());
        let is_half_of_bool = member.mask == TypeMask::TRUE || member.mask == TypeMask::FALSE;
        let completes_bool = is_half_of_bool && union.mask.intersects(TypeMask::BOOL);
        forbid!(self, completes_bool, "Type contains both true and false, bool must be used instead");
        for new in &member.classes {
            for old in &union.classes {
                let (narrow, wide) = if new.len() >= old.len() { (new, old) } else { (old, new) };
                if !wide.iter().all(|name| includes(narrow, name)) {
                    continue;
                }
                let (is_same, is_single) = (narrow.len() == wide.len(), narrow.len() == 1);
                let (narrow, wide) = (intersection(narrow), intersection(wide));
                forbid!(self, is_single, "Duplicate type {} is redundant", narrow);
                forbid!(self, is_same, "Type {} is redundant with type {}", narrow, wide);
                bail!(self, "Type {} is redundant as it is more restrictive than type {}", narrow, wide);
            }
        }
        Ok(())
    }
}
