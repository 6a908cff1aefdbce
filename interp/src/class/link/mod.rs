//! Builds a [`Class`] from its declaration and the classes that it extends, uses and implements.
//!
//! Linking runs no PHP code and cannot fail, so that its result suits every request. What is wrong with a class, or
//! cannot be known yet, becomes an [`Obligation`], in the order that PHP would come across it.

mod constants;
mod methods;
mod properties;
mod rules;
mod traits;

use howdah_bytecode::{ClassKind, Initializer, Modifiers};
use howdah_value::{Str, Value, cat};
use smallvec::SmallVec;

use self::properties::Draft;
pub(super) use self::properties::literal_default;
use super::obligation::{Obligation, Problem};
use super::registry::Source;
use super::{Class, ClassFlags, Members, has_attribute, kind_title};
use crate::{NameMap, Vm};

/// The classes that a declaration names, in its order.
#[derive(PartialEq)]
pub(super) struct Dependencies {
    pub parent: Option<&'static Class>,
    pub traits: SmallVec<[&'static Class; 2]>,
    pub interfaces: SmallVec<[&'static Class; 4]>,
}

/// A class, what it was linked against, and what a request must check to declare it.
pub(super) struct Linked {
    pub class: &'static Class,
    pub dependencies: Dependencies,
    pub obligations: Vec<Obligation>,
}

struct Linker<'a> {
    vm: &'a mut Vm,
    /// Incomplete: its members are below.
    class: &'static Class,
    members: Members,
    properties: NameMap<Draft>,
    obligations: Vec<Obligation>,
    /// The methods and hooks marked `#[\Override]` that override nothing so far.
    unmatched_overrides: Vec<&'static crate::Func>,
}

pub(super) fn link(vm: &mut Vm, source: Source, dependencies: Dependencies) -> Linked {
    let Source { unit, declaration } = source;
    let name = if declaration.is_anonymous {
        let serial = format!("${:x}", vm.classes.anonymous_count);
        vm.classes.anonymous_count += 1;
        Str::intern(&cat!(declaration.name, "\0", unit.path, ":", declaration.lines.0, serial))
    } else {
        Str::intern(&declaration.name)
    };
    let class =
        vm.arena.keep(Class::new(vm.classes.classes.len() as u32, name, unit, declaration, dependencies.parent));
    vm.classes.classes.push(class);
    let implied: SmallVec<[_; 3]> =
        implied_interfaces(source).filter_map(|name| vm.loaded_class(name.as_bytes())).collect();

    let (members, properties) = (Members::default(), NameMap::default());
    let mut linker =
        Linker { vm, class, members, properties, obligations: Vec::new(), unmatched_overrides: Vec::new() };
    linker.declare_constants();
    linker.declare_properties();
    linker.declare_methods();
    let trait_methods = linker.use_traits(&dependencies.traits);
    if let Some(parent) = dependencies.parent {
        linker.extend(parent);
    }
    linker.require_abstract_trait_methods(trait_methods);
    linker.implement_all(&dependencies.interfaces, &implied);
    Linked { class, dependencies, obligations: linker.finish() }
}

/// The interfaces that a declaration has without naming them.
pub(super) fn implied_interfaces(Source { unit, declaration }: Source) -> impl Iterator<Item = &'static str> {
    let mut methods = declaration.methods.iter().map(|id| &unit.unit.functions[id.0 as usize]);
    let is_stringable = declaration.kind != ClassKind::Trait
        && declaration.name.as_ref() != b"Stringable"
        && methods.any(|method| method.name.eq_ignore_ascii_case(b"__toString"));
    let candidates = [
        ("UnitEnum", declaration.kind == ClassKind::Enum),
        ("BackedEnum", declaration.backing.is_declared()),
        ("Stringable", is_stringable),
    ];
    candidates.into_iter().filter_map(|(name, applies)| applies.then_some(name))
}

impl Linker<'_> {
    /// Records a fatal error at the start of the class.
    fn fail(&mut self, message: Vec<u8>) {
        self.report(Problem::in_class(self.class, message));
    }

    fn report(&mut self, problem: Problem) {
        self.obligations.push(Obligation::Report(problem));
    }

    fn require(&mut self, obligation: Obligation) {
        if !self.class.unit.is_builtin() && !obligation.always_holds() {
            self.obligations.push(obligation);
        }
    }

    /// `Class Name`, `Enum Name` and so on.
    fn subject(&self) -> Vec<u8> {
        cat!(kind_title(self.class.kind), " ", self.class.display_name())
    }

    /// The message, if a member is less visible than the one that it replaces, which `origin` declares.
    fn access_problem(
        member: impl FnOnce() -> Vec<u8>,
        new: Modifiers,
        old: Modifiers,
        origin: impl FnOnce() -> Vec<u8>,
    ) -> Option<Vec<u8>> {
        let privacy = |modifiers: Modifiers| (modifiers & (Modifiers::PROTECTED | Modifiers::PRIVATE)).bits();
        (privacy(new) > privacy(old)).then(|| {
            let or_weaker = if privacy(old) == 0 { "" } else { " or weaker" };
            cat!(
                "Access level to ",
                member(),
                " must be ",
                super::visibility_name(old),
                " (as in ",
                origin(),
                ")",
                or_weaker
            )
        })
    }

    fn extend(&mut self, parent: &'static Class) {
        self.check_parent(parent);
        self.members.flags = parent.flags;
        self.inherit_properties(parent);
        self.check_hooked_properties();
        self.inherit_constants(parent);
        self.inherit_methods(parent);
    }

    /// The order of the list is PHP's, which `class_implements` and Reflection show.
    fn implement_all(&mut self, named: &[&'static Class], implied: &[&'static Class]) {
        let inherited = self.class.parent.map_or(&[][..], |parent| &parent.interfaces);
        if self.class.unit.is_builtin() {
            self.members.interfaces.extend(implied);
            self.add_interfaces(inherited.iter().rev());
            for &interface in implied.iter().chain(named) {
                self.add_interfaces([&interface]);
                self.implement(interface);
            }
            return;
        }
        if named.is_empty() && implied.is_empty() {
            self.add_interfaces(inherited.iter().rev());
        } else {
            self.members.interfaces.extend(inherited);
        }
        for &interface in named {
            match self.members.interfaces.iter().position(|&other| other == interface) {
                _ if interface.kind != ClassKind::Interface => {
                    self.fail(cat!(
                        self.class.display_name(),
                        " cannot implement ",
                        interface.display_name(),
                        " - it is not an interface"
                    ));
                }
                Some(position) if position < inherited.len() => self.implement_constants(interface),
                Some(_) => self.fail_repeated(interface),
                None => self.members.interfaces.push(interface),
            }
        }
        if let Some(&repeated) =
            implied.iter().find(|interface| self.class.kind == ClassKind::Enum && named.contains(interface))
        {
            self.fail_repeated(repeated);
        }
        self.add_interfaces(implied);
        for position in inherited.len()..self.members.interfaces.len() {
            self.implement(self.members.interfaces[position]);
        }
        if self.class.kind != ClassKind::Trait && !self.members.traits.is_empty() && self.method("__tostring").is_some()
        {
            let stringable = self.vm.loaded_class(b"Stringable");
            self.add_interfaces(&stringable);
        }
    }

    fn fail_repeated(&mut self, interface: &Class) {
        self.fail(cat!(self.subject(), " cannot implement previously implemented interface ", interface.name()));
    }

    fn add_interfaces<'i>(&mut self, interfaces: impl IntoIterator<Item = &'i &'static Class>) {
        for interface in interfaces {
            if !self.members.interfaces.contains(interface) {
                self.members.interfaces.push(interface);
            }
        }
    }

    fn implement(&mut self, interface: &'static Class) {
        self.implement_constants(interface);
        self.inherit_methods(interface);
        self.inherit_properties(interface);
        self.add_interfaces(interface.interfaces.iter().rev());
    }

    /// Whether the class is or implements the builtin interface of this name.
    fn implements(&self, name: &str) -> bool {
        let mut candidates = self.members.interfaces.iter().copied().chain([self.class]);
        candidates.any(|class| class.unit.is_builtin() && class.name().as_bytes() == name.as_bytes())
    }

    fn own_flags(&self) -> ClassFlags {
        let declaration = self.class.declaration;
        let is_builtin = |name: &str| self.class.unit.is_builtin() && declaration.name.as_ref() == name.as_bytes();
        let is_marked = |marker| self.class.unit.is_builtin() && has_attribute(&declaration.annotations, marker);
        let is_opaque = is_marked("NotSerializable");
        let is_sealed = declaration.kind == ClassKind::Enum
            || is_marked("StrictProperties")
            || declaration.modifiers.contains(Modifiers::READONLY)
            || (is_opaque && declaration.modifiers.contains(Modifiers::FINAL));
        let has_initializers = self
            .members
            .constants
            .values()
            .any(|constant| constants::literal_value(constant.declaration).is_none())
            || self.properties.values().any(|draft| matches!(draft.declaration.default, Some(Initializer::Code(..))));
        [
            (ClassFlags::ALLOWS_DYNAMIC_PROPERTIES, has_attribute(&declaration.annotations, "AllowDynamicProperties")),
            (ClassFlags::FORBIDS_DYNAMIC_PROPERTIES, is_sealed),
            (ClassFlags::THROWABLE, self.implements("Throwable")),
            (ClassFlags::TRAVERSABLE, self.implements("Traversable")),
            (ClassFlags::NOT_SERIALIZABLE, is_opaque),
            (ClassFlags::HAS_HOOKS, self.properties.values().any(Draft::has_hooks)),
            (ClassFlags::CLOSURE | ClassFlags::FORBIDS_DYNAMIC_PROPERTIES, is_builtin("Closure")),
            (ClassFlags::GENERATOR | ClassFlags::FORBIDS_DYNAMIC_PROPERTIES, is_builtin("Generator")),
            (ClassFlags::HAS_INITIALIZERS, has_initializers),
            (ClassFlags::INCOMPLETE, is_builtin("__PHP_Incomplete_Class")),
            (ClassFlags::HIDES_PROPERTIES, is_builtin("SensitiveParameterValue")),
        ]
        .into_iter()
        .filter_map(|(flags, applies)| applies.then_some(flags))
        .collect()
    }

    fn finish(mut self) -> Vec<Obligation> {
        let class = self.class;
        if class.parent.is_none() {
            self.check_hooked_properties();
        }
        if !class.unit.is_builtin() {
            self.check_builtin_interfaces();
            self.check_abstract_methods();
            self.check_enum();
            self.check_set_hooks();
            self.check_overrides();
        }
        self.members.flags |= self.own_flags();
        self.members.magic = self.magic();
        if self.members.magic.debug_info.is_some_and(|method| method.name.as_bytes() == b"__dump") {
            self.members.methods.shift_remove(&Str::intern(b"__dump"));
        }
        if self.members.magic.admit.is_some() {
            self.members.methods.shift_remove(&Str::intern(b"__admit"));
        }
        self.lay_out_properties();
        let has_statics =
            self.members.properties.values().any(|property| property.modifiers.contains(Modifiers::STATIC));
        if !has_statics && !self.members.flags.contains(ClassFlags::HAS_INITIALIZERS) {
            self.members.evaluated.fill_permanently(Value::TRUE);
        }
        let own_state = class.unit.builtin.and_then(|(natives, _)| natives.state(&class.declaration.name));
        class.complete(self.members, own_state.or_else(|| class.parent?.layout().native()));
        self.obligations
    }
}
