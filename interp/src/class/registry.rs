//! The classes that a machine has linked, those that a request has declared, and finding one by name.

use foldhash::{HashMap, HashSet};
use howdah_bytecode as bytecode;
use howdah_ext_api::linked::Kind;
use howdah_value::{Result, Str, cat};
use smallvec::SmallVec;

use super::declare::Unfinished;
use super::link::{self, Dependencies, Linked};
use super::{Autoloaders, Class, Constant};
use crate::bindings::folded;
use crate::{LoadedUnit, Vm};

/// A class as written, and the unit that holds it.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub unit: &'static LoadedUnit,
    pub declaration: &'static bytecode::Class,
}

impl Source {
    pub fn new(unit: &'static LoadedUnit, id: bytecode::ClassId) -> Self {
        Self { unit, declaration: &unit.unit.classes[id.0 as usize] }
    }

    /// Tells this declaration from all others.
    pub fn key(self) -> usize {
        std::ptr::from_ref(self.declaration) as usize
    }
}

/// Every class that the machine has linked.
#[derive(Default)]
pub(crate) struct Registry {
    /// By [`Class::id`].
    pub(super) classes: Vec<&'static Class>,
    /// By [`Source::key`]: one for each set of classes that the declaration has been linked against.
    linked: HashMap<usize, SmallVec<[&'static Linked; 1]>>,
    /// The classes of the builtin units that are loaded, by folded name.
    builtins: HashMap<Box<[u8]>, Source>,
    pub(super) anonymous_count: u32,
    closure: Option<&'static Class>,
    generator: Option<&'static Class>,
    std_class: Option<&'static Class>,
    traversal: Option<&'static Class>,
}

/// What a request has done with classes.
#[derive(Default)]
pub(crate) struct RequestState {
    /// The script's classes and aliases, in order.
    pub(super) declared: Vec<(Str, &'static Class)>,
    /// The [`Source::key`] of each class that was declared before its unit ran.
    pub(super) hoisted: HashSet<usize>,
    /// By [`Source::key`].
    pub(super) anonymous: HashMap<usize, &'static Class>,
    /// The declarations that are waiting for an autoloader, outermost first.
    pub(super) unfinished: Vec<Unfinished>,
    /// The classes that variance checks need, in the order that they will be loaded.
    pub(super) wanted: std::collections::VecDeque<&'static [u8]>,
    pub(super) autoloaders: Autoloaders,
    /// The constants that an initializer is in the middle of reading.
    pub(super) evaluating: Vec<&'static Constant>,
}

macro_rules! cached_builtins {
    ($($(#[$doc:meta])* $method:ident, $field:ident, $name:literal;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $method(&mut self) -> &'static Class {
            self.classes.$field.unwrap_or_else(|| {
                let class = self.builtin_class($name);
                *self.classes.$field.insert(class)
            })
        }
    )*};
}

impl Vm {
    /// The class of this name, autoloaded if need be.
    pub fn find_class(&mut self, name: &[u8]) -> Result<Option<&'static Class>> {
        match self.loaded_class(name) {
            Some(class) => Ok(Some(class)),
            None => self.autoload(name),
        }
    }

    /// As [`Vm::find_class`], but a missing class throws.
    pub fn require_class(&mut self, name: &[u8]) -> Result<&'static Class> {
        self.find_class(name)?.ok_or_else(|| self.error("Error", cat!("Class \"", name, "\" not found")))
    }

    /// The class of this name, if it is declared or builtin.
    pub fn loaded_class(&mut self, name: &[u8]) -> Option<&'static Class> {
        self.bound_class(name).or_else(|| self.link_builtin(name))
    }

    /// A class that the machine cannot do without.
    ///
    /// # Panics
    /// If no library has it.
    pub fn builtin_class(&mut self, name: &str) -> &'static Class {
        self.loaded_class(name.as_bytes()).unwrap_or_else(|| panic!("no library provides the class {name}"))
    }

    cached_builtins! {
        /// `Closure`.
        closure_class, closure, "Closure";
        /// `Generator`.
        generator_class, generator, "Generator";
        /// `stdClass`.
        std_class, std_class, "stdClass";
        /// What a loop holds its iterator in.
        traversal_class, traversal, "Howdah\\Traversal";
    }

    /// How many classes the machine has linked, over all its requests.
    pub fn linked_class_count(&self) -> usize {
        self.classes.classes.len()
    }

    /// Those classes, less any whose linking was cut short.
    pub fn linked_classes(&self) -> impl Iterator<Item = &'static Class> {
        self.classes.classes.iter().copied().filter(|class| class.members.get().is_some())
    }

    /// The class whose [`Class::id`] this is.
    #[inline]
    pub fn class_by_id(&self, id: u32) -> &'static Class {
        self.classes.classes[id as usize]
    }

    /// The script's classes, each under the name or alias that it was declared with, in order.
    pub fn declared_classes(&self) -> &[(Str, &'static Class)] {
        &self.request.classes.declared
    }

    /// The name and kind of every builtin class. This links none, and opens no extension.
    pub fn builtin_class_names(&mut self) -> impl Iterator<Item = &(Str, howdah_bytecode::ClassKind)> {
        #[derive(Default)]
        struct ByLibrary(Vec<Vec<(Str, howdah_bytecode::ClassKind)>>);
        let ByLibrary(known) = self.states.get();
        known.extend(self.libraries[known.len()..].iter().map(|library| {
            let units =
                library.names(Kind::Class).into_iter().filter_map(|name| library.declaration(Kind::Class, name));
            let classes = units.flat_map(|unit| unit.classes).filter(|class| !class.is_anonymous);
            classes.map(|class| (Str::intern(&class.name), class.kind)).collect()
        }));
        known.iter().flatten()
    }

    /// Every builtin class. This links them all.
    pub fn builtin_classes(&mut self) -> Vec<&'static Class> {
        let names: Vec<Vec<u8>> =
            self.libraries.iter().flat_map(|library| library.names(Kind::Class)).map(Vec::from).collect();
        names.iter().filter_map(|name| self.loaded_class(name)).collect()
    }

    fn link_builtin(&mut self, name: &[u8]) -> Option<&'static Class> {
        let name = folded(name);
        if !self.classes.builtins.contains_key(&name[..]) {
            let unit = self.load_builtin(Kind::Class, &name)?;
            for declaration in unit.unit.classes.iter().filter(|class| !class.is_anonymous) {
                self.classes
                    .builtins
                    .entry(folded(&declaration.name)[..].into())
                    .or_insert(Source { unit, declaration });
            }
        }
        let source = *self.classes.builtins.get(&name[..])?;
        let dependencies = self.loaded_dependencies(source)?;
        let class = self.linked(source, dependencies).class;
        self.class_binding(class.name()).set_permanently(class);
        Some(class)
    }

    /// What a declaration builds on, if none of it needs loading.
    pub(super) fn loaded_dependencies(&mut self, source: Source) -> Option<Dependencies> {
        let parent = match &source.declaration.parent {
            Some(name) => Some(self.loaded_class(name)?),
            None => None,
        };
        let traits = source.declaration.traits.iter().map(|name| self.loaded_class(name)).collect::<Option<_>>()?;
        let interfaces =
            source.declaration.interfaces.iter().map(|name| self.loaded_class(name)).collect::<Option<_>>()?;
        Some(Dependencies { parent, traits, interfaces })
    }

    /// A declaration linked against these classes, now or in an earlier request.
    pub(super) fn linked(&mut self, source: Source, dependencies: Dependencies) -> &'static Linked {
        let mut earlier = self.classes.linked.get(&source.key()).into_iter().flatten().copied();
        earlier.find(|linked| linked.dependencies == dependencies).unwrap_or_else(|| {
            let linked = link::link(self, source, dependencies);
            let linked = self.arena.keep(linked);
            self.classes.linked.entry(source.key()).or_default().push(linked);
            linked
        })
    }
}
