//! Copying the members of traits into the class that uses them.

use howdah_bytecode::Bytes;
use howdah_bytecode::{ClassKind, Initializer, Modifiers, TraitRule};
use howdah_value::{Str, cat};

use super::Linker;
use super::methods::{is_abstract, method_key};
use super::properties::Draft;
use crate::class::obligation::{Obligation, Problem};
use crate::class::variance::ScopedType;
use crate::class::{Class, Constant};
use crate::{Func, LoadedUnit};

const VISIBILITY: Modifiers = Modifiers::PUBLIC.union(Modifiers::PROTECTED).union(Modifiers::PRIVATE);

/// A trait's method, under the name and modifiers that the class gives it.
pub(super) struct Import {
    original: &'static Func,
    name: Str,
    modifiers: Modifiers,
}

/// A class's trait rules, with their names resolved to the methods that they mean.
#[derive(Default)]
struct Rules {
    excluded: Vec<&'static Func>,
    aliases: Vec<(&'static Func, Option<&'static [u8]>, Modifiers)>,
}

/// One definition of a constant or property.
struct Definition {
    modifiers: Modifiers,
    ty: ScopedType,
    unit: &'static LoadedUnit,
    value: Option<&'static Initializer>,
}

impl From<&Constant> for Definition {
    fn from(constant: &Constant) -> Self {
        let declaration = constant.declaration;
        Self {
            modifiers: declaration.modifiers,
            ty: constant.scoped_type(),
            unit: constant.unit,
            value: declaration.value.as_ref(),
        }
    }
}

impl From<Draft> for Definition {
    fn from(draft: Draft) -> Self {
        static NULL: Initializer = Initializer::Literal(howdah_bytecode::Constant::Null);
        let value = draft.declaration.default.as_ref().or((!draft.declaration.ty.is_declared()).then_some(&NULL));
        let modifiers = draft.modifiers & (VISIBILITY | Modifiers::STATIC | Modifiers::READONLY);
        Self { modifiers, ty: draft.scoped_type(), unit: draft.unit, value }
    }
}

fn method_of(used: &Class, name: &[u8]) -> Option<&'static Func> {
    used.methods.get(&Str::find_interned(&name.to_ascii_lowercase())?).copied()
}

impl Linker<'_> {
    /// Returns the abstract methods, which wait until the parent has had its chance to implement them.
    pub(super) fn use_traits(&mut self, traits: &[&'static Class]) -> Vec<Import> {
        for used in traits {
            if !self.members.traits.contains(used) {
                self.members.traits.push(used);
            }
        }
        let rules = self.resolve_rules().unwrap_or_else(|message| {
            self.fail(message);
            Rules::default()
        });
        let (waiting, concrete): (Vec<_>, Vec<_>) =
            self.imports(&rules).into_iter().partition(|import| is_abstract(import.original));
        self.import_methods(&concrete);
        let traits = self.members.traits.clone();
        traits.iter().for_each(|used| self.import_constants(used));
        traits.iter().for_each(|used| self.import_properties(used));
        waiting
    }

    fn resolve_rules(&mut self) -> Result<Rules, Vec<u8>> {
        let mut rules = Rules::default();
        for rule in &self.class.declaration.trait_rules {
            if let TraitRule::InsteadOf { source, method, excluded } = rule {
                self.resolve_precedence(source, method, excluded, &mut rules)?;
            }
        }
        for rule in &self.class.declaration.trait_rules {
            if let TraitRule::Alias { source, method, alias, modifiers } = rule {
                rules.aliases.push((
                    self.aliased_method(source.as_deref(), method, alias.as_deref())?,
                    alias.as_deref(),
                    *modifiers,
                ));
            }
        }
        Ok(rules)
    }

    fn resolve_precedence(
        &mut self,
        source: &[u8],
        method: &[u8],
        excluded: &[Bytes],
        rules: &mut Rules,
    ) -> Result<(), Vec<u8>> {
        let chosen = self.used_trait(source)?;
        let name = chosen.name();
        if method_of(chosen, method).is_none() {
            return Err(cat!(
                "A precedence rule was defined for ",
                name,
                "::",
                method,
                " but this method does not exist"
            ));
        }
        for loser in excluded {
            let loser = self.used_trait(loser)?;
            let func = method_of(loser, method);
            if func.is_some_and(|func| rules.excluded.iter().any(|&other| std::ptr::eq(other, func))) {
                let problem = cat!("Method of trait ", loser.name(), " was defined to be excluded multiple times");
                return Err(cat!("Failed to evaluate a trait precedence (", method, "). ", problem));
            }
            if loser == chosen {
                let problem = cat!(" is to be used from ", name, ", but ", name, " is also on the exclude list");
                return Err(cat!("Inconsistent insteadof definition. The method ", method, problem));
            }
            rules.excluded.extend(func);
        }
        Ok(())
    }

    fn aliased_method(
        &mut self,
        source: Option<&[u8]>,
        method: &[u8],
        alias: Option<&[u8]>,
    ) -> Result<&'static Func, Vec<u8>> {
        if let Some(source) = source {
            let used = self.used_trait(source)?;
            let missing =
                || cat!("An alias was defined for ", used.name(), "::", method, " but this method does not exist");
            return method_of(used, method).ok_or_else(missing);
        }
        let mut found = self.members.traits.iter().filter_map(|used| Some((used.name(), method_of(used, method)?)));
        Err(match (found.next(), found.next(), alias) {
            (Some((_, func)), None, _) => return Ok(func),
            (Some((first, _)), Some((second, _)), _) => {
                let advice =
                    cat!("Use ", first, "::", method, " or ", second, "::", method, " to resolve the ambiguity");
                cat!(
                    "An alias was defined for method ",
                    method,
                    "(), which exists in both ",
                    first,
                    " and ",
                    second,
                    ". ",
                    advice
                )
            }
            (None, _, Some(alias)) => {
                cat!("An alias (", alias, ") was defined for method ", method, "(), but this method does not exist")
            }
            (None, _, None) => {
                cat!(
                    "The modifiers of the trait method ",
                    method,
                    "() are changed, but this method does not exist. Error"
                )
            }
        })
    }

    fn used_trait(&mut self, name: &[u8]) -> Result<&'static Class, Vec<u8>> {
        match self.vm.loaded_class(name) {
            None => Err(cat!("Could not find trait ", name)),
            Some(class) if class.kind != ClassKind::Trait => Err(cat!(
                "Class ",
                class.name(),
                " is not a trait, Only traits may be used in 'as' and 'insteadof' statements"
            )),
            Some(class) if self.members.traits.contains(&class) => Ok(class),
            Some(class) => Err(cat!("Required Trait ", class.name(), " wasn't added to ", self.class.display_name())),
        }
    }

    fn imports(&self, rules: &Rules) -> Vec<Import> {
        let mut imports = Vec::new();
        for &original in self.members.traits.iter().flat_map(|used| used.methods.values()) {
            let mut own_modifiers = original.modifiers;
            for &(_, alias, added) in rules.aliases.iter().filter(|alias| std::ptr::eq(alias.0, original)) {
                let kept =
                    if added.intersects(VISIBILITY) { original.modifiers - VISIBILITY } else { original.modifiers };
                match alias {
                    Some(alias) => imports.push(Import { original, name: Str::intern(alias), modifiers: kept | added }),
                    None => own_modifiers = kept | added,
                }
            }
            if !rules.excluded.iter().any(|&excluded| std::ptr::eq(excluded, original)) {
                imports.push(Import { original, name: original.name.clone(), modifiers: own_modifiers });
            }
        }
        imports
    }

    fn import_methods(&mut self, imports: &[Import]) {
        let own_count = self.members.methods.len();
        let mut imported: Vec<&Import> = Vec::new();
        for import in imports {
            let key = method_key(&import.name);
            let Some(position) = self.members.methods.get_index_of(&key) else {
                imported.push(import);
                self.add_method(key, self.copy_method(import));
                continue;
            };
            let Some(earlier) = position.checked_sub(own_count).map(|position| imported[position]) else { continue };
            let is_same = std::ptr::eq(earlier.original.declaration, import.original.declaration);
            if !is_same || earlier.modifiers & VISIBILITY != import.modifiers & VISIBILITY {
                let applied = cat!(" has not been applied as ", self.class.display_name(), "::", import.name);
                let other = cat!(earlier.original.scope.map_or(&[][..], Class::display_name), "::", earlier.name);
                self.fail(cat!(
                    "Trait method ",
                    import.original.full_name(),
                    applied,
                    ", because of collision with ",
                    other
                ));
            }
        }
    }

    pub(super) fn require_abstract_trait_methods(&mut self, imports: Vec<Import>) {
        for import in imports {
            let key = method_key(&import.name);
            match self.members.methods.get(&key) {
                // Visibility goes unchecked: protected abstract methods have long stood in for private ones.
                Some(&existing) => {
                    self.check_modifiers(existing, import.original);
                    self.check_signature(existing, import.original);
                }
                None => self.add_method(key, self.copy_method(&import)),
            }
        }
    }

    fn copy_method(&self, Import { original, name, modifiers }: &Import) -> &'static Func {
        let (unit, id, scope) = (original.unit, original.id, Some(self.class));
        if name.as_bytes() == &*original.declaration.name && *modifiers == original.declaration.modifiers {
            return self.vm.func(unit, id, scope);
        }
        let mut func = Func::new(unit, id, scope);
        (func.name, func.modifiers) = (name.clone(), *modifiers);
        self.vm.arena.keep(func)
    }

    fn import_constants(&mut self, used: &'static Class) {
        for (name, &constant) in &used.constants {
            let Some(&existing) = self.members.constants.get(name) else {
                self.add_constant(constant.unit, constant.declaration);
                continue;
            };
            let first = self.first_definer(used, |other| other.constants.contains_key(name));
            let clash = self.clash(first, used, &cat!("constant (", name, ")"));
            self.require_same(existing.into(), constant.into(), clash);
        }
    }

    fn import_properties(&mut self, used: &'static Class) {
        for (name, &property) in &used.properties {
            let draft = Draft::of(property);
            let Some(&existing) = self.properties.get(name) else {
                if self.class.declaration.modifiers.contains(Modifiers::READONLY)
                    && !draft.modifiers.contains(Modifiers::READONLY)
                {
                    let class = self.class.display_name();
                    self.fail(cat!(
                        "Readonly class ",
                        class,
                        " cannot use trait with a non-readonly property ",
                        draft.full_name()
                    ));
                }
                self.add_property(property.unit, property.declaration);
                continue;
            };
            let first = self.first_definer(used, |other| other.properties.contains_key(name));
            if existing.has_hooks() || draft.has_hooks() {
                let clash = self.clash(first, used, &cat!("hooked property ($", name, ")"));
                self.fail(cat!(
                    clash,
                    "Conflict resolution between hooked properties is currently not supported. Class was composed"
                ));
            } else {
                self.require_same(
                    existing.into(),
                    draft.into(),
                    self.clash(first, used, &cat!("property ($", name, ")")),
                );
            }
        }
    }

    /// The first trait before `used` that defines a member, or else the class.
    fn first_definer(&self, used: &'static Class, defines: impl Fn(&Class) -> bool) -> &'static Class {
        self.members
            .traits
            .iter()
            .copied()
            .take_while(|&other| other != used)
            .find(|other| defines(other))
            .unwrap_or(self.class)
    }

    fn clash(&self, first: &Class, second: &Class, member: &[u8]) -> Vec<u8> {
        let pair = cat!(first.display_name(), " and ", second.display_name());
        cat!(pair, " define the same ", member, " in the composition of ", self.class.display_name(), ". ")
    }

    fn require_same(&mut self, first: Definition, second: Definition, clash: Vec<u8>) {
        let class = self.class;
        let problem = || {
            Problem::in_class(
                class,
                cat!(clash, "However, the definition differs and is considered incompatible. Class was composed"),
            )
        };
        if first.modifiers != second.modifiers || first.ty.ty.is_declared() != second.ty.ty.is_declared() {
            return self.report(problem());
        }
        if first.ty.ty != second.ty.ty {
            let second = ScopedType { scope: class, ..second.ty };
            self.require(Obligation::Subtype(first.ty, second, problem()));
            self.require(Obligation::Subtype(second, first.ty, problem()));
        }
        match (first.value, second.value) {
            (Some(left), Some(right)) if !std::ptr::eq(left, right) => {
                self.require(Obligation::SameValue((first.unit, left), (second.unit, right), problem()));
            }
            (Some(_), None) | (None, Some(_)) => self.report(problem()),
            _ => {}
        }
    }
}
