//! Linking a class's properties, and giving them their slots.

use std::sync::LazyLock;

use howdah_bytecode::{self as bytecode, ClassKind, FunctionFlags, Initializer, Modifiers, Type, TypeMask};
use howdah_value::{Str, Value, cat};

use super::Linker;
use super::methods::is_abstract;
use crate::class::obligation::{Obligation, Problem};
use crate::class::variance::ScopedType;
use crate::class::{Class, Property, has_attribute};
use crate::{Func, LoadedUnit, RequestCell, TypeCheck, literal};

const SET_VISIBILITY: Modifiers = Modifiers::PUBLIC_SET.union(Modifiers::PROTECTED_SET).union(Modifiers::PRIVATE_SET);

/// Indexes [`Draft::hooks`].
const GET: usize = 0;
const SET: usize = 1;

/// An enum's `name`, then its `value` as an integer and as a string.
static ENUM_PROPERTIES: LazyLock<[bytecode::Property; 3]> = LazyLock::new(|| {
    [("name", TypeMask::STRING), ("value", TypeMask::INT), ("value", TypeMask::STRING)].map(|(name, mask)| {
        bytecode::Property {
            name: name.as_bytes().into(),
            modifiers: Modifiers::PUBLIC | Modifiers::READONLY,
            ty: Type { mask, classes: Vec::new() },
            ..Default::default()
        }
    })
});

/// A property while inheritance can still change it.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub modifiers: Modifiers,
    pub class: &'static Class,
    root: &'static Class,
    pub hooks: [Option<&'static Func>; 2],
    pub declaration: &'static bytecode::Property,
    pub unit: &'static LoadedUnit,
    /// The property itself, if it is inherited as it is.
    inherited: Option<&'static Property>,
    /// The parent's stored property that it takes over.
    replaces: Option<&'static Property>,
    pub lacks_override: bool,
}

impl Draft {
    pub fn of(property: &'static Property) -> Self {
        let &Property { modifiers, class, root, get_hook, set_hook, declaration, unit, .. } = property;
        let (hooks, inherited) = ([get_hook, set_hook], Some(property));
        Self { modifiers, class, root, hooks, declaration, unit, inherited, replaces: None, lacks_override: false }
    }

    pub fn has_hooks(&self) -> bool {
        self.hooks.iter().any(Option::is_some)
    }

    fn is(&self, modifier: Modifiers) -> bool {
        self.modifiers.contains(modifier)
    }

    /// Whether it can be read, or written, through a hook or its storage.
    fn supports(&self, hook: usize) -> bool {
        self.hooks[hook].is_some() || (!self.is(Modifiers::VIRTUAL) && (hook == GET || !self.is(Modifiers::READONLY)))
    }

    /// Whether it is virtual, and has one hook but not this one.
    fn lacks(&self, hook: usize) -> bool {
        self.is(Modifiers::VIRTUAL) && self.hooks[hook].is_none()
    }

    pub fn scoped_type(&self) -> ScopedType {
        ScopedType { ty: &self.declaration.ty, scope: self.class }
    }

    pub fn full_name(&self) -> Vec<u8> {
        cat!(self.class.display_name(), "::$", self.declaration.name)
    }
}

/// What a property starts with where no code has to run; otherwise undefined.
pub(in crate::class) fn literal_default(declaration: &bytecode::Property) -> Value {
    match &declaration.default {
        Some(Initializer::Literal(value)) => literal(value),
        None if !declaration.ty.is_declared() => Value::NULL,
        _ => Value::UNDEF,
    }
}

impl Linker<'_> {
    pub(super) fn declare_properties(&mut self) {
        let class = self.class;
        self.properties
            .reserve(class.declaration.properties.len() + class.parent.map_or(0, |parent| parent.properties.len()));
        if class.kind == ClassKind::Enum {
            self.add_property(class.unit, &ENUM_PROPERTIES[0]);
            match class.declaration.backing.mask {
                TypeMask::INT => self.add_property(class.unit, &ENUM_PROPERTIES[1]),
                TypeMask::STRING => self.add_property(class.unit, &ENUM_PROPERTIES[2]),
                _ => {}
            }
        }
        for declaration in &class.declaration.properties {
            self.add_property(class.unit, declaration);
        }
    }

    pub(super) fn add_property(&mut self, unit: &'static LoadedUnit, declaration: &'static bytecode::Property) {
        let (class, mut modifiers) = (self.class, declaration.modifiers);
        if modifiers.contains(Modifiers::READONLY | Modifiers::PUBLIC) && !modifiers.intersects(SET_VISIBILITY) {
            modifiers |= Modifiers::PROTECTED_SET;
        }
        if modifiers.contains(Modifiers::PRIVATE_SET) && !modifiers.contains(Modifiers::PRIVATE) {
            modifiers |= Modifiers::FINAL;
        }
        let hooks = [declaration.get_hook, declaration.set_hook].map(|id| Some(self.vm.func(unit, id?, Some(class))));
        hooks.into_iter().flatten().for_each(|hook| self.expect_override(hook));
        let lacks_override = has_attribute(&declaration.annotations, "Override");
        let draft = Draft {
            modifiers,
            class,
            root: class,
            hooks,
            declaration,
            unit,
            inherited: None,
            replaces: None,
            lacks_override,
        };
        self.properties.insert(Str::intern(&declaration.name), draft);
    }

    /// Takes in the properties of a parent or an interface.
    pub(super) fn inherit_properties(&mut self, base: &'static Class) {
        for (name, &property) in &base.properties {
            let old = Draft::of(property);
            let mut new = *self.properties.entry(name.clone()).or_insert(old);
            if new.inherited.is_some_and(|inherited| std::ptr::eq(inherited, property)) {
                continue;
            }
            if old.is(Modifiers::FINAL) {
                self.fail(cat!("Cannot override final property ", old.full_name()));
            }
            if old.is(Modifiers::PRIVATE) {
                continue;
            }
            self.check_property_modifiers(&new, &old);
            if base.kind != ClassKind::Interface {
                new.root = old.root;
            }
            if property.slot.is_some() {
                new.replaces = Some(property);
                new.modifiers -= Modifiers::VIRTUAL;
            }
            self.inherit_hook(&mut new, &old, GET);
            self.inherit_hook(&mut new, &old, SET);
            self.check_property_type(&new, &old);
            new.lacks_override = false;
            self.properties.insert(name.clone(), new);
        }
    }

    fn check_property_modifiers(&mut self, new: &Draft, old: &Draft) {
        let own_name = || cat!(self.class.display_name(), "::$", new.declaration.name);
        let origin = || cat!("class ", old.class.display_name());
        let differs = |modifier| new.is(modifier) != old.is(modifier);
        let message = if differs(Modifiers::STATIC) {
            let word = |draft: &Draft| if draft.is(Modifiers::STATIC) { "static " } else { "non static " };
            Some(cat!("Cannot redeclare ", word(old), old.full_name(), " as ", word(new), own_name()))
        } else if differs(Modifiers::READONLY) && !old.is(Modifiers::ABSTRACT) {
            let word = |draft: &Draft| if draft.is(Modifiers::READONLY) { "readonly " } else { "non-readonly " };
            Some(cat!("Cannot redeclare ", word(old), "property ", old.full_name(), " as ", word(new), own_name()))
        } else if new.modifiers.intersects(SET_VISIBILITY) && !old.lacks(SET) && write_privacy(new) > write_privacy(old)
        {
            let (level, or_weaker) =
                if old.is(Modifiers::PROTECTED_SET) { ("protected(set)", " or weaker") } else { ("omitted", "") };
            Some(cat!("Set access level of ", own_name(), " must be ", level, " (as in ", origin(), ")", or_weaker))
        } else {
            Self::access_problem(own_name, new.modifiers, old.modifiers, origin)
        };
        message.into_iter().for_each(|message| self.fail(message));
    }

    fn inherit_hook(&mut self, new: &mut Draft, old: &Draft, hook: usize) {
        if let Some(own) = new.hooks[hook].filter(|_| old.supports(hook)) {
            self.note_override(own);
        }
        match (new.hooks[hook], old.hooks[hook]) {
            (Some(_), Some(old)) if old.modifiers.contains(Modifiers::FINAL) => {
                self.fail(cat!("Cannot override final property hook ", old.full_name(), "()"));
            }
            (Some(new), Some(old)) => self.check_override(new, old),
            (None, Some(old)) if !(is_abstract(old) && new.supports(hook)) => {
                new.hooks[hook] = Some(old);
                new.replaces = new.replaces.or(new.inherited.take().filter(|inherited| inherited.slot.is_some()));
            }
            _ => {}
        }
    }

    /// A property's type is invariant, except that one which is only read may narrow, and one only written may widen.
    fn check_property_type(&mut self, new: &Draft, old: &Draft) {
        let (new_type, old_type) = (new.scoped_type(), old.scoped_type());
        if !old_type.ty.is_declared() {
            if new_type.ty.is_declared() {
                let origin = old.class.display_name();
                self.fail(cat!(
                    "Type of ",
                    new.full_name(),
                    " must be omitted to match the parent definition in class ",
                    origin
                ));
            }
            return;
        }
        let relation = match (old.lacks(GET), old.lacks(SET)) {
            (false, true) => "subtype of ",
            (true, false) => "supertype of ",
            _ => "",
        };
        let origin = old.class.display_name();
        let message = || {
            cat!("Type of ", new.full_name(), " must be ", relation, old_type.spelling(), " (as in class ", origin, ")")
        };
        if !new_type.ty.is_declared() {
            return self.fail(message());
        }
        // PHP takes types that are spelled alike to be the same, even if they say `self`.
        if new_type.ty != old_type.ty {
            if !old.lacks(GET) {
                self.require(Obligation::Subtype(new_type, old_type, Problem::in_class(self.class, message())));
            }
            if !old.lacks(SET) {
                self.require(Obligation::Subtype(old_type, new_type, Problem::in_class(self.class, message())));
            }
        }
    }

    fn own_hooked_properties(&self) -> Vec<Draft> {
        self.properties.values().filter(|draft| draft.class == self.class && draft.has_hooks()).copied().collect()
    }

    /// The rules that depend on whether a property has storage, which it may get from the parent.
    pub(super) fn check_hooked_properties(&mut self) {
        for draft in self.own_hooked_properties() {
            let is_virtual = draft.is(Modifiers::VIRTUAL);
            let returns_reference =
                draft.hooks[GET].is_some_and(|get| get.flags.contains(FunctionFlags::RETURNS_REFERENCE));
            if is_virtual && draft.declaration.default.is_some() {
                self.fail(cat!("Cannot specify default value for virtual hooked property ", draft.full_name()));
            } else if !is_virtual && returns_reference && draft.hooks[SET].is_some() {
                let name = cat!(self.class.display_name(), "::", draft.declaration.name);
                self.fail(cat!("Get hook of backed property ", name, " with set hook may not return by reference"));
            } else if draft.is(Modifiers::ABSTRACT) && !draft.hooks.into_iter().flatten().any(is_abstract) {
                self.fail(cat!("Abstract property ", draft.full_name(), " must specify at least one abstract hook"));
            } else if draft.modifiers.intersects(SET_VISIBILITY) && (draft.lacks(GET) || draft.lacks(SET)) {
                let access = if draft.lacks(SET) { "Read-only" } else { "Write-only" };
                self.fail(cat!(
                    access,
                    " virtual property ",
                    draft.full_name(),
                    " must not specify asymmetric visibility"
                ));
            }
        }
    }

    /// A `set` hook must accept every value of its property's type.
    pub(super) fn check_set_hooks(&mut self) {
        for draft in self.own_hooked_properties() {
            let hook = draft.hooks[SET].filter(|hook| hook.scope == Some(self.class));
            let param = hook.and_then(|hook| hook.declaration.params.first());
            if let Some(param) = param.filter(|param| param.ty.is_declared() && param.ty != draft.declaration.ty) {
                let message = cat!(
                    "Type of parameter $",
                    param.name,
                    " of hook ",
                    draft.full_name(),
                    "::set must be compatible with property type"
                );
                let accepted = ScopedType { ty: &param.ty, scope: self.class };
                self.require(Obligation::Subtype(
                    draft.scoped_type(),
                    accepted,
                    Problem::in_class(self.class, message),
                ));
            }
        }
    }

    pub(super) fn lay_out_properties(&mut self) {
        let mut defaults: Vec<RequestCell> = Vec::new();
        if let Some(parent) = self.class.parent {
            self.members.stored.clone_from(&parent.stored);
            defaults.resize_with(parent.defaults.len(), || RequestCell::permanent(Value::UNSET));
            for property in &parent.stored {
                let Some(slot) = property.slot.map(|slot| slot as usize) else { continue };
                let is_evaluated = matches!(property.declaration.default, Some(Initializer::Code(..)));
                defaults[slot] = parent.defaults[slot]
                    .get()
                    .filter(|_| !is_evaluated)
                    .map(RequestCell::permanent)
                    .unwrap_or_default();
            }
        }
        self.members.properties.reserve(self.properties.len());
        for (name, draft) in std::mem::take(&mut self.properties) {
            let property = draft.inherited.unwrap_or_else(|| self.keep_property(name.clone(), &draft, &mut defaults));
            self.members.properties.insert(name, property);
        }
        self.members.defaults = defaults.into();
    }

    fn keep_property(&mut self, name: Str, draft: &Draft, defaults: &mut Vec<RequestCell>) -> &'static Property {
        let &Draft { modifiers, class, root, hooks: [get_hook, set_hook], declaration, unit, replaces, .. } = draft;
        let slot = (!modifiers.intersects(Modifiers::STATIC | Modifiers::VIRTUAL)).then(|| {
            let default = RequestCell::permanent(literal_default(declaration));
            if let Some((old, slot)) = replaces.and_then(|old| Some((old, old.slot?))) {
                if (old.get_hook.is_some(), old.set_hook.is_some()) == (get_hook.is_some(), set_hook.is_some()) {
                    defaults[slot as usize] = default;
                    return slot;
                }
                defaults[slot as usize] = RequestCell::permanent(Value::UNSET);
            }
            defaults.push(default);
            defaults.len() as u32 - 1
        });
        let (check, storage) = (TypeCheck::new(self.vm, &declaration.ty, Some(class)), RequestCell::empty());
        let property =
            Property { name, modifiers, class, root, slot, check, get_hook, set_hook, storage, declaration, unit };
        let property = self.vm.arena.keep(property);
        let stored = &mut self.members.stored;
        match replaces.and_then(|old| stored.iter().position(|&other| std::ptr::eq(other, old))) {
            Some(position) => stored[position] = property,
            None => stored.extend(slot.map(|_| property)),
        }
        property
    }
}

/// Grows as fewer classes may write the property.
fn write_privacy(draft: &Draft) -> u8 {
    match draft.modifiers {
        modifiers if modifiers.intersects(Modifiers::PRIVATE | Modifiers::PRIVATE_SET) => 2,
        modifiers if modifiers.intersects(Modifiers::PROTECTED | Modifiers::PROTECTED_SET) => 1,
        _ => 0,
    }
}
