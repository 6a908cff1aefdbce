//! Whether one declared type is a subtype of another, when some of the classes that they name may not be loaded.

use howdah_bytecode::{self as bytecode, Bytes, ClassKind, Modifiers, Type, TypeMask};

use super::Class;
use crate::Vm;

/// An answer that may depend on a class which is not loaded.
/// The least of several is their "and", the greatest their "or".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    No,
    Unknown,
    Yes,
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

fn all(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    verdicts.min().unwrap_or(Verdict::Yes)
}

fn any(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    verdicts.max().unwrap_or(Verdict::No)
}

/// A type, and the class that gives `self` and `parent` in it their meaning.
#[derive(Clone, Copy)]
pub(super) struct ScopedType {
    pub ty: &'static Type,
    pub scope: &'static Class,
}

impl ScopedType {
    /// The built-in types that it takes in, with `iterable` reduced to its array half.
    fn mask(self) -> TypeMask {
        let mask = self.ty.mask;
        if mask.contains(TypeMask::ITERABLE) { (mask - TypeMask::ITERABLE) | TypeMask::ARRAY } else { mask }
    }

    fn resolve(self, name: &'static [u8]) -> &'static [u8] {
        match name {
            b"self" => self.scope.name(),
            b"parent" => self.scope.parent.map_or(name, |parent| parent.name()),
            _ => name,
        }
    }

    /// Each alternative that is made of classes, as the names that it intersects.
    fn alternatives(self) -> impl Iterator<Item = impl Iterator<Item = &'static [u8]> + Clone> {
        let traversable = self.ty.mask.contains(TypeMask::ITERABLE).then_some((&[][..], Some(&b"Traversable"[..])));
        let named = self.ty.classes.iter().map(|names| (&names[..], None));
        named.chain(traversable).map(move |(names, implied): (&'static [Bytes], _)| {
            names.iter().map(move |name| self.resolve(name)).chain(implied)
        })
    }

    /// As messages spell it.
    pub fn spelling(self) -> Vec<u8> {
        let mut resolved = self.ty.clone();
        for (name, written) in resolved.classes.iter_mut().flatten().zip(self.ty.classes.iter().flatten()) {
            *name = self.resolve(written).split(|&byte| byte == 0).next().unwrap_or_default().into();
        }
        resolved.spelling()
    }
}

/// A class as a check can see it.
#[derive(Clone, Copy)]
enum Known {
    Linked(&'static Class),
    /// Its parent or an interface is still being loaded.
    Written(&'static bytecode::Class),
}

impl Known {
    fn declaration(self) -> &'static bytecode::Class {
        match self {
            Self::Linked(class) => class.declaration,
            Self::Written(declaration) => declaration,
        }
    }
}

/// The classes that a check may look at.
pub(super) struct World<'a> {
    /// The machine and the class that it is declaring.
    request: Option<(&'a mut Vm, &'static Class)>,
    missing: Vec<&'static [u8]>,
}

impl<'a> World<'a> {
    /// Bounds the search through unlinked classes, which may name each other as parents.
    const MAX_UNLINKED_DEPTH: u32 = 64;

    pub fn new(vm: &'a mut Vm, declaring: &'static Class) -> Self {
        Self { request: Some((vm, declaring)), missing: Vec::new() }
    }

    /// One with no classes, where only what is true in every request can be shown.
    pub fn empty() -> Self {
        Self { request: None, missing: Vec::new() }
    }

    /// The classes whose absence made a verdict unknown.
    pub fn take_missing(&mut self) -> Vec<&'static [u8]> {
        std::mem::take(&mut self.missing)
    }

    fn find(&mut self, name: &[u8]) -> Option<Known> {
        let (vm, declaring) = self.request.as_mut()?;
        if declaring.name().eq_ignore_ascii_case(name) {
            return Some(Known::Linked(declaring));
        }
        vm.loaded_class(name).map(Known::Linked).or_else(|| {
            let entry = vm.unfinished(name)?;
            entry.is_relied_on = true;
            Some(entry.class.map_or(Known::Written(entry.source.declaration), Known::Linked))
        })
    }

    fn descends(&mut self, class: Known, ancestor: Known, depth: u32) -> bool {
        match (class, ancestor) {
            _ if std::ptr::eq(class.declaration(), ancestor.declaration()) => true,
            (Known::Linked(class), Known::Linked(ancestor)) => class.is_a(ancestor),
            (Known::Written(declaration), _) if depth < Self::MAX_UNLINKED_DEPTH => {
                let mut bases = declaration.parent.iter().chain(&declaration.interfaces);
                bases.any(|name| self.find(name).is_some_and(|base| self.descends(base, ancestor, depth + 1)))
            }
            _ => false,
        }
    }

    fn is_subclass(&mut self, name: &[u8], ancestor: &[u8]) -> Verdict {
        if name.eq_ignore_ascii_case(ancestor) {
            return Verdict::Yes;
        }
        match (self.find(name), self.find(ancestor)) {
            (Some(class), Some(ancestor)) => self.descends(class, ancestor, 0).into(),
            _ => Verdict::Unknown,
        }
    }

    /// Whether the instances of a class fit one of the built-in parts of `wide`.
    fn fits_built_in(&mut self, name: &[u8], scope: &'static Class, wide: TypeMask) -> Verdict {
        let is_final = scope.declaration.modifiers.contains(Modifiers::FINAL) || scope.kind == ClassKind::Enum;
        let stands_for_static = is_final && wide.contains(TypeMask::STATIC);
        if !stands_for_static && !wide.intersects(TypeMask::OBJECT | TypeMask::CALLABLE) {
            return Verdict::No;
        }
        self.find(name).map_or(Verdict::Unknown, |class| {
            let is_closure = class.declaration().name.as_ref() == b"Closure";
            Verdict::from(
                wide.contains(TypeMask::OBJECT)
                    || (is_closure && wide.contains(TypeMask::CALLABLE))
                    || (stands_for_static && std::ptr::eq(class.declaration(), scope.declaration)),
            )
        })
    }

    /// Whether every instance of `class` fits a type. Its ancestors are loaded, so this is never unknown.
    fn admits(&mut self, wide: ScopedType, class: &'static Class) -> bool {
        wide.ty.mask.contains(TypeMask::OBJECT)
            || wide.alternatives().any(|mut names| {
                names.all(|name| self.find(name).is_some_and(|other| self.descends(Known::Linked(class), other, 0)))
            })
    }

    pub fn is_subtype(&mut self, narrow: ScopedType, wide: ScopedType) -> Verdict {
        if wide.ty.mask.contains(TypeMask::MIXED) && !narrow.ty.mask.contains(TypeMask::VOID) {
            return Verdict::Yes;
        }
        let mut added = narrow.mask() - wide.mask();
        if added.contains(TypeMask::STATIC) && self.admits(wide, narrow.scope) {
            added -= TypeMask::STATIC;
        }
        if !added.is_empty() {
            return (added == TypeMask::NEVER).into();
        }
        let verdict = all(narrow.alternatives().map(|names| {
            let named = any(wide.alternatives().map(|required| {
                all(required.map(|ancestor| any(names.clone().map(|name| self.is_subclass(name, ancestor)))))
            }));
            named.max(any(names.map(|name| self.fits_built_in(name, narrow.scope, wide.ty.mask))))
        }));
        if verdict == Verdict::Unknown && self.request.is_some() {
            for name in narrow.alternatives().chain(wide.alternatives()).flatten() {
                if self.find(name).is_none() {
                    self.missing.push(name);
                }
            }
        }
        verdict
    }
}
