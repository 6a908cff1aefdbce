//! What linking leaves for each request that declares the class: its diagnostics, and the checks that depend on
//! which classes the request has loaded.

use howdah_bytecode::Initializer;
use howdah_value::{Level, Result, Str, Value, cat};

use super::signature::{self, Compatibility, Method};
use super::variance::{ScopedType, Verdict, World};
use super::{Class, has_attribute};
use crate::{LoadedUnit, Vm};

/// A diagnostic and where it points.
pub(super) struct Problem {
    pub level: Level,
    pub message: Vec<u8>,
    pub file: Str,
    pub line: u32,
}

/// A constant's or property's initial value as written.
pub(super) type Initial = (&'static LoadedUnit, &'static Initializer);

/// Something that must hold for a declaration to succeed.
pub(super) enum Obligation {
    /// Already known to be broken.
    Report(Problem),
    /// A method must accept every call that the one it overrides does.
    Signature { child: Method, parent: Method },
    /// The first type must be a subtype of the second.
    Subtype(ScopedType, ScopedType, Problem),
    /// Two definitions of a trait's member must have identical values.
    SameValue(Initial, Initial, Problem),
}

impl Obligation {
    /// Whether it holds whatever classes the names in it stand for.
    pub fn always_holds(&self) -> bool {
        match self {
            Self::Signature { child, parent } => {
                signature::compare(&mut World::empty(), *child, *parent) == Compatibility::Full
            }
            Self::Subtype(narrow, wide, _) => World::empty().is_subtype(*narrow, *wide) == Verdict::Yes,
            Self::Report(_) | Self::SameValue(..) => false,
        }
    }

    /// The classes that must be loaded before it can be decided, if there are any.
    fn missing_classes(&self, world: &mut World<'_>) -> Option<Vec<&'static [u8]>> {
        let is_open = match self {
            Self::Signature { child, parent } => signature::compare(world, *child, *parent) == Compatibility::Unknown,
            Self::Subtype(narrow, wide, _) => world.is_subtype(*narrow, *wide) == Verdict::Unknown,
            Self::Report(_) | Self::SameValue(..) => false,
        };
        is_open.then(|| world.take_missing())
    }
}

impl Vm {
    pub(super) fn can_decide(&mut self, class: &'static Class, obligation: &Obligation) -> bool {
        obligation.missing_classes(&mut World::new(self, class)).is_none()
    }

    /// Enforces an obligation and returns true, or queues the classes that it needs and returns false.
    pub(super) fn try_obligation(&mut self, class: &'static Class, obligation: &Obligation) -> Result<bool> {
        let Some(missing) = obligation.missing_classes(&mut World::new(self, class)) else {
            return self.enforce_obligation(class, obligation).map(|()| true);
        };
        let wanted = &mut self.request.classes.wanted;
        for name in missing {
            if !wanted.contains(&name) {
                wanted.push_back(name);
            }
        }
        Ok(false)
    }

    /// Reports an obligation that does not hold, or cannot be shown to.
    pub(super) fn enforce_obligation(&mut self, class: &'static Class, obligation: &Obligation) -> Result {
        let (holds, problem) = match obligation {
            Obligation::Signature { child, parent } => return self.enforce_signature(class, *child, *parent),
            Obligation::Report(problem) => (false, problem),
            Obligation::Subtype(narrow, wide, problem) => {
                (World::new(self, class).is_subtype(*narrow, *wide) == Verdict::Yes, problem)
            }
            Obligation::SameValue(first, second, problem) => {
                let mut value =
                    |(unit, initializer): Initial| -> Result<Value> { self.evaluate(unit, initializer, Some(class)) };
                let (first, second) = (value(*first)?, value(*second)?);
                (first.identical(&second, self)?, problem)
            }
        };
        if holds { Ok(()) } else { self.report_problem(problem) }
    }

    fn enforce_signature(&mut self, class: &'static Class, child: Method, parent: Method) -> Result {
        let mut world = World::new(self, class);
        let (level, message) = match signature::compare(&mut world, child, parent) {
            Compatibility::Full => return Ok(()),
            Compatibility::Tentative if has_attribute(&child.func.declaration.annotations, "ReturnTypeWillChange") => {
                return Ok(());
            }
            Compatibility::Tentative => {
                let advice =
                    ", or the #[\\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice";
                let (child, parent) = (child.spelling(), parent.spelling());
                (
                    Level::DEPRECATED,
                    cat!("Return type of ", child, " should either be compatible with ", parent, advice),
                )
            }
            Compatibility::Unknown => {
                let missing = world.take_missing().first().copied().unwrap_or_default();
                let pair = cat!(child.spelling(), " and ", parent.spelling());
                let message = cat!(
                    "Could not check compatibility between ",
                    pair,
                    ", because class ",
                    missing,
                    " is not available"
                );
                (Level::COMPILE_ERROR, message)
            }
            Compatibility::None => (
                Level::COMPILE_ERROR,
                cat!("Declaration of ", child.spelling(), " must be compatible with ", parent.spelling()),
            ),
        };
        let problem = Problem { level, ..Problem::in_method(class, child.func, message) };
        self.report_problem(&problem)
    }

    fn report_problem(&mut self, Problem { level, message, file, line }: &Problem) -> Result {
        if *level != Level::DEPRECATED {
            return Err(self.fatal_at(*level, message, file, *line));
        }
        self.raise_at(*level, message, file, *line)
    }
}

impl Problem {
    /// A fatal error at the start of a class.
    pub fn in_class(class: &Class, message: Vec<u8>) -> Self {
        Self { level: Level::COMPILE_ERROR, message, file: class.unit.path.clone(), line: class.declaration.lines.0 }
    }

    /// A fatal error at the start of a method of `class`.
    pub fn in_method(class: &Class, func: &crate::Func, message: Vec<u8>) -> Self {
        let (file, line) = if func.unit.is_builtin() {
            (class.unit.path.clone(), 0)
        } else {
            (func.unit.path.clone(), func.declaration.lines.0)
        };
        Self { level: Level::COMPILE_ERROR, message, file, line }
    }
}
