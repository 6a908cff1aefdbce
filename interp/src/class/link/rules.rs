//! PHP's rules for a class as a whole.

use howdah_bytecode::{ClassKind, Modifiers};
use howdah_value::{Level, Str, cat};

use super::Linker;
use super::methods::is_abstract;
use crate::class::obligation::Problem;
use crate::class::{Class, kind_name};

/// The magic methods that an enum cannot have.
const STATEFUL_MAGIC: [&str; 14] = [
    "__construct",
    "__destruct",
    "__clone",
    "__get",
    "__set",
    "__unset",
    "__isset",
    "__toString",
    "__debugInfo",
    "__serialize",
    "__unserialize",
    "__sleep",
    "__wakeup",
    "__set_state",
];

impl Linker<'_> {
    fn is(&self, modifier: Modifiers) -> bool {
        self.class.declaration.modifiers.contains(modifier)
    }

    pub(super) fn check_parent(&mut self, parent: &Class) {
        let (name, parent_name, modifiers) =
            (self.class.display_name(), parent.display_name(), parent.declaration.modifiers);
        self.fail(match (self.is(Modifiers::READONLY), modifiers.contains(Modifiers::READONLY)) {
            _ if parent.kind != ClassKind::Class => {
                cat!("Class ", name, " cannot extend ", kind_name(parent.kind), " ", parent_name)
            }
            _ if modifiers.contains(Modifiers::FINAL) => {
                cat!("Class ", name, " cannot extend final class ", parent_name)
            }
            (true, false) => cat!("Readonly class ", name, " cannot extend non-readonly class ", parent_name),
            (false, true) => cat!("Non-readonly class ", name, " cannot extend readonly class ", parent_name),
            _ => return,
        });
    }

    /// Some builtin interfaces promise what only the machine can supply.
    pub(super) fn check_builtin_interfaces(&mut self) {
        if self.class.kind == ClassKind::Interface {
            return;
        }
        for position in 0..self.members.interfaces.len() {
            let interface = self.members.interfaces[position];
            if let Some(problem) =
                interface.unit.is_builtin().then(|| self.interface_problem(interface.name())).flatten()
            {
                self.report(problem);
            }
        }
    }

    fn interface_problem(&self, interface: &[u8]) -> Option<Problem> {
        let (class, name) = (self.class, self.class.display_name());
        let is_concrete = !self.is(Modifiers::ABSTRACT);
        let is_inherited_from_builtin = || {
            let mut builtins = class.lineage().filter(|ancestor| ancestor.unit.is_builtin());
            builtins.any(|ancestor| ancestor.interfaces.iter().any(|other| other.name().as_bytes() == interface))
        };
        let message = match interface {
            b"Iterator" if self.implements("IteratorAggregate") => {
                cat!("Class ", name, " cannot implement both Iterator and IteratorAggregate at the same time")
            }
            b"Traversable" if is_concrete && !self.implements("Iterator") && !self.implements("IteratorAggregate") => {
                let message = cat!(
                    self.subject(),
                    " must implement interface Traversable as part of either Iterator or IteratorAggregate"
                );
                return Some(Problem { level: Level::CORE_ERROR, message, file: Str::intern(b"Unknown"), line: 0 });
            }
            b"Serializable"
                if is_concrete && self.method("__serialize").and(self.method("__unserialize")).is_none() =>
            {
                let advice = "Implement __serialize() and __unserialize() instead (or in addition, \
                              if support for old PHP versions is necessary)";
                let message = cat!(name, " implements the Serializable interface, which is deprecated. ", advice);
                return Some(Problem { level: Level::DEPRECATED, ..Problem::in_class(class, message) });
            }
            b"Throwable" if class.kind == ClassKind::Enum => {
                cat!("Enum ", name, " cannot implement interface Throwable")
            }
            b"Throwable" if !is_inherited_from_builtin() => {
                cat!("Class ", name, " cannot implement interface Throwable, extend Exception or Error instead")
            }
            b"DateTimeInterface" if !is_inherited_from_builtin() => {
                cat!("DateTimeInterface can't be implemented by user classes")
            }
            b"UnitEnum" | b"BackedEnum" if class.kind != ClassKind::Enum => {
                cat!("Non-enum class ", name, " cannot implement interface ", interface)
            }
            b"BackedEnum" if !class.declaration.backing.is_declared() => {
                cat!("Non-backed enum ", name, " cannot implement interface BackedEnum")
            }
            _ => return None,
        };
        Some(Problem::in_class(class, message))
    }

    pub(super) fn check_abstract_methods(&mut self) {
        const SHOWN: usize = 3;
        if matches!(self.class.kind, ClassKind::Interface | ClassKind::Trait) {
            return;
        }
        // No subclass could implement a private one.
        let only_private = self.is(Modifiers::ABSTRACT);
        let hooks = self.properties.values().flat_map(|draft| draft.hooks).flatten();
        let missing: Vec<_> = (self.members.methods.values().copied().chain(hooks))
            .filter(|func| is_abstract(func) && (!only_private || func.modifiers.contains(Modifiers::PRIVATE)))
            .collect();
        if missing.is_empty() {
            return;
        }
        let names: Vec<_> = missing.iter().take(SHOWN).map(|func| func.full_name()).collect();
        let list = cat!(" (", names.join(&b", "[..]), if missing.len() > SHOWN { ", ...)" } else { ")" });
        let (count, methods) = (missing.len(), if missing.len() == 1 { "method" } else { "methods" });
        let complaint = if only_private || self.class.kind == ClassKind::Enum || self.class.declaration.is_anonymous {
            cat!(" must implement ", count, " abstract ")
        } else {
            cat!(
                " contains ",
                count,
                " abstract ",
                methods,
                " and must therefore be declared abstract or implement the remaining "
            )
        };
        self.fail(cat!(self.subject(), complaint, methods, list));
    }

    pub(super) fn check_enum(&mut self) {
        if self.class.kind != ClassKind::Enum {
            return;
        }
        if self.properties.len() > 1 + usize::from(self.class.declaration.backing.is_declared()) {
            self.fail(cat!(self.subject(), " cannot include properties"));
        }
        if let Some(name) = STATEFUL_MAGIC.iter().find(|name| self.method(&name.to_ascii_lowercase()).is_some()) {
            self.fail(cat!(self.subject(), " cannot include magic method ", name));
        }
        if self.implements("Serializable") {
            self.fail(cat!(self.subject(), " cannot implement the Serializable interface"));
        }
    }

    pub(super) fn check_overrides(&mut self) {
        if self.class.kind == ClassKind::Trait {
            return;
        }
        let complaint = " has #[\\Override] attribute, but no matching parent ";
        if let Some(&func) = self.unmatched_overrides.first() {
            self.report(Problem::in_method(self.class, func, cat!(func.full_name(), "()", complaint, "method exists")));
        }
        if let Some(draft) = self.properties.values().find(|draft| draft.lacks_override) {
            self.fail(cat!(draft.full_name(), complaint, "property exists"));
        }
    }
}
