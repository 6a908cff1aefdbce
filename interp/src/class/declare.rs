//! Declaring a class in a request: loading what it builds on, settling its obligations, and binding its name.

use howdah_bytecode::{ClassId, ClassKind};
use howdah_ext_api::linked::Host;
use howdah_value::{Engine, Level, Result, Str, Throw, cat};

use super::link::{self, Dependencies, Linked};
use super::obligation::Obligation;
use super::registry::Source;
use super::{Class, has_attribute, kind_name, kind_title};
use crate::{LoadedUnit, Vm};

/// A class whose name is taken, but which scripts cannot use yet. Other declarations can already see it.
pub(super) struct Unfinished {
    pub source: Source,
    /// Present once it is linked, and only waits for the classes that its signatures name.
    pub class: Option<&'static Class>,
    open: Vec<&'static Obligation>,
    /// Whether a variance check has relied on it, so that it is too late to take it back.
    pub is_relied_on: bool,
}

impl Vm {
    /// Declares those of a unit's unconditional classes that PHP binds before the unit runs.
    pub fn hoist_classes(&mut self, unit: &'static LoadedUnit) -> Result {
        for &id in &unit.unit.hoisted_classes {
            let source = Source::new(unit, id);
            if let Some(linked) = self.link_early(source) {
                self.declare(source, |_| Ok(linked))?;
                self.request.classes.hoisted.insert(source.key());
            } else {
                self.request.classes.hoisted.remove(&source.key());
            }
        }
        Ok(())
    }

    /// The linked class, if it has no interfaces or traits of its own and needs nothing loaded.
    fn link_early(&mut self, source: Source) -> Option<&'static Linked> {
        let declaration = source.declaration;
        let has_interfaces = !declaration.interfaces.is_empty() || link::implied_interfaces(source).next().is_some();
        if has_interfaces || !declaration.traits.is_empty() || self.holder_of(&declaration.name).is_some() {
            return None;
        }
        let dependencies = self.loaded_dependencies(source)?;
        let linked = self.linked(source, dependencies);
        linked.obligations.iter().all(|obligation| self.can_decide(linked.class, obligation)).then_some(linked)
    }

    /// Runs a class's declaration.
    pub fn declare_class(&mut self, unit: &'static LoadedUnit, id: ClassId) -> Result {
        let source = Source::new(unit, id);
        if self.request.classes.hoisted.contains(&source.key()) {
            return Ok(());
        }
        if let Some(old) = self.holder_of(&source.declaration.name) {
            let message = redeclaration(old, &old.declaration.name);
            return Err(self.fatal_at(Level::COMPILE_ERROR, &message, &unit.path, source.declaration.lines.0));
        }
        self.declare(source, |vm| vm.load_and_link(source)).map(drop)
    }

    /// An anonymous class, declared when a request first reaches it.
    pub fn anonymous_class(&mut self, unit: &'static LoadedUnit, id: ClassId) -> Result<&'static Class> {
        let source = Source::new(unit, id);
        if let Some(&class) = self.request.classes.anonymous.get(&source.key()) {
            return Ok(class);
        }
        let class = self.declare(source, |vm| vm.load_and_link(source))?;
        self.request.classes.anonymous.insert(source.key(), class);
        Ok(class)
    }

    /// Gives a class another name, or warns that the name is taken and returns false.
    pub fn alias_class(&mut self, class: &'static Class, alias: &[u8]) -> Result<bool> {
        if self.holder_of(alias).is_some() {
            self.warning(redeclaration(Source { unit: class.unit, declaration: class.declaration }, alias))?;
            return Ok(false);
        }
        class.has_alias.set(true);
        self.bind_class(Str::new(&crate::bindings::folded(alias)), class);
        Ok(true)
    }

    /// The declaration that has taken a name.
    fn holder_of(&mut self, name: &[u8]) -> Option<Source> {
        let loaded = self.loaded_class(name).map(|class| Source { unit: class.unit, declaration: class.declaration });
        loaded.or_else(|| Some(self.unfinished(name)?.source))
    }

    pub(super) fn unfinished(&mut self, name: &[u8]) -> Option<&mut Unfinished> {
        self.request
            .classes
            .unfinished
            .iter_mut()
            .find(|entry| entry.source.declaration.name.eq_ignore_ascii_case(name))
    }

    fn unfinished_position(&self, key: usize) -> Option<usize> {
        self.request.classes.unfinished.iter().rposition(|entry| entry.source.key() == key)
    }

    fn bind_class(&mut self, name: Str, class: &'static Class) {
        self.class_binding(&name).set(self, class);
        self.request.classes.declared.push((name, class));
    }

    fn declare(
        &mut self,
        source: Source,
        link: impl FnOnce(&mut Self) -> Result<&'static Linked>,
    ) -> Result<&'static Class> {
        self.request.classes.unfinished.push(Unfinished { source, class: None, open: Vec::new(), is_relied_on: false });
        let declared = link(self).and_then(|linked| self.settle_obligations(source, linked).map(|()| linked.class));
        declared.map_err(|throw| {
            let abandoned =
                self.unfinished_position(source.key()).map(|position| self.request.classes.unfinished.remove(position));
            if abandoned.is_some_and(|entry| entry.is_relied_on) {
                self.uncaught_during(throw, &cat!(source.declaration.name, " with variance dependencies"))
            } else {
                throw
            }
        })
    }

    fn load_and_link(&mut self, source: Source) -> Result<&'static Linked> {
        let declaration = source.declaration;
        let parent =
            declaration.parent.as_ref().map(|name| self.load_dependency(name, ClassKind::Class)).transpose()?;
        let traits =
            declaration.traits.iter().map(|name| self.load_trait(name, &declaration.name)).collect::<Result<_>>()?;
        let interfaces = declaration.interfaces.iter().map(|name| self.load_dependency(name, ClassKind::Interface));
        let interfaces = interfaces.collect::<Result<_>>()?;
        Ok(self.linked(source, Dependencies { parent, traits, interfaces }))
    }

    fn load_dependency(&mut self, name: &[u8], kind: ClassKind) -> Result<&'static Class> {
        let class = self.find_class(name)?.or_else(|| {
            let entry = self.unfinished(name)?;
            entry.is_relied_on |= entry.class.is_some();
            entry.class
        });
        class.ok_or_else(|| self.error("Error", cat!(kind_title(kind), " \"", name, "\" not found")))
    }

    fn load_trait(&mut self, name: &[u8], user: &[u8]) -> Result<&'static Class> {
        let used = self.load_dependency(name, ClassKind::Trait)?;
        if used.kind != ClassKind::Trait {
            return Err(self.error("Error", cat!(user, " cannot use ", used.display_name(), " - it is not a trait")));
        }
        let annotations = &used.declaration.annotations;
        if has_attribute(annotations, "Deprecated") {
            self.report_deprecated(
                annotations,
                used.unit,
                Some(used),
                &cat!("Trait ", used.name(), " used by ", user),
            )?;
        }
        Ok(used)
    }

    /// Checks what can be checked, loads the classes that the rest needs, and finishes the declaration.
    fn settle_obligations(&mut self, source: Source, linked: &'static Linked) -> Result {
        let class = linked.class;
        let mut open = Vec::new();
        for obligation in &linked.obligations {
            if !self.try_obligation(class, obligation)? {
                open.push(obligation);
            }
        }
        let must_load = !open.is_empty() || self.unfinished_ancestor(class).is_some();
        if let Some(position) = self.unfinished_position(source.key()) {
            let entry = &mut self.request.classes.unfinished[position];
            (entry.class, entry.open) = (Some(class), open);
        }
        // The queue is shared, so a class that is loaded from here first loads the rest, which its own checks may need.
        while must_load && let Some(name) = self.request.classes.wanted.pop_front() {
            if let Err(throw) = self.find_class(name) {
                return Err(self.uncaught_during(throw, &cat!(class.display_name(), ", while autoloading ", name)));
            }
        }
        self.finish(class)
    }

    fn unfinished_ancestor(&self, class: &'static Class) -> Option<&'static Class> {
        let mut waiting = self.request.classes.unfinished.iter().filter_map(|entry| entry.class);
        waiting.find(|&other| other != class && class.is_a(other))
    }

    /// Makes the checks that were put off, and binds the name. A subclass's declaration may have done so already.
    fn finish(&mut self, class: &'static Class) -> Result {
        while let Some(ancestor) = self.unfinished_ancestor(class) {
            self.finish(ancestor)?;
        }
        let Some(position) = self.request.classes.unfinished.iter().position(|entry| entry.class == Some(class)) else {
            return Ok(());
        };
        for obligation in self.request.classes.unfinished.remove(position).open {
            self.enforce_obligation(class, obligation)?;
        }
        self.bind_class(class.name().clone(), class);
        Ok(())
    }

    /// Turns a pending exception into a fatal error, where a declaration cannot be undone.
    fn uncaught_during(&mut self, throw: Throw, subject: &[u8]) -> Throw {
        match self.catch(throw).and_then(|exception| self.object_to_string(&exception)) {
            Ok(text) => {
                self.fatal_error(cat!("During inheritance of ", subject, ": Uncaught ", text.unwrap_or_default()))
            }
            Err(throw) => throw,
        }
    }
}

fn redeclaration(old: Source, name: &[u8]) -> Vec<u8> {
    let mut message = cat!("Cannot redeclare ", kind_name(old.declaration.kind), " ", name);
    if !old.unit.is_builtin() {
        message.extend(cat!(" (previously declared in ", old.unit.path, ":", old.declaration.lines.0, ")"));
    }
    message
}
