//! Linking a class's methods.

use howdah_bytecode::{ClassKind, FunctionFlags, Modifiers};
use howdah_value::{Str, cat};

use super::Linker;
use crate::Func;
use crate::class::obligation::{Obligation, Problem};
use crate::class::signature::Method;
use crate::class::{Class, Magic, enums, has_attribute};

/// The key of a method in [`crate::class::Members::methods`].
pub(super) fn method_key(name: &Str) -> Str {
    if name.iter().any(u8::is_ascii_uppercase) { Str::intern(&crate::bindings::folded(name)) } else { name.clone() }
}

pub(super) fn is_abstract(func: &Func) -> bool {
    func.modifiers.contains(Modifiers::ABSTRACT)
}

fn is_constructor(func: &Func) -> bool {
    func.name.eq_ignore_ascii_case(b"__construct")
}

fn scope_name(func: &Func) -> &'static [u8] {
    func.scope.map_or(&[], Class::display_name)
}

impl Linker<'_> {
    pub(super) fn declare_methods(&mut self) {
        let class = self.class;
        self.members
            .methods
            .reserve(class.declaration.methods.len() + class.parent.map_or(0, |parent| parent.methods.len()));
        for &id in &class.declaration.methods {
            let func = self.vm.func(class.unit, id, Some(class));
            self.add_method(method_key(&func.name), func);
        }
        if class.kind == ClassKind::Enum {
            self.add_enum_methods("UnitEnum");
        }
        if class.declaration.backing.is_declared() {
            self.add_enum_methods("BackedEnum");
        }
    }

    pub(super) fn add_method(&mut self, key: Str, func: &'static Func) {
        self.expect_override(func);
        self.members.methods.insert(key, func);
    }

    pub(super) fn expect_override(&mut self, func: &'static Func) {
        if has_attribute(&func.declaration.annotations, "Override") {
            self.unmatched_overrides.push(func);
        }
    }

    pub(super) fn note_override(&mut self, func: &'static Func) {
        self.unmatched_overrides.retain(|&other| !std::ptr::eq(other, func));
    }

    /// Gives the interface's own methods the machine's bodies.
    fn add_enum_methods(&mut self, interface: &str) {
        let Some(interface) = self.vm.loaded_class(interface.as_bytes()) else { return };
        for (key, declared) in interface.methods.iter().filter(|(_, declared)| declared.scope == Some(interface)) {
            let mut func = Func::new(declared.unit, declared.id, Some(self.class));
            func.modifiers -= Modifiers::ABSTRACT;
            func.flags |= FunctionFlags::NATIVE;
            func.native = enums::native_method(key);
            if self.members.methods.insert(key.clone(), self.vm.arena.keep(func)).is_some() {
                self.fail(cat!("Cannot redeclare ", self.class.name(), "::", key, "()"));
            }
        }
    }

    /// Takes in the methods of a parent or an interface.
    pub(super) fn inherit_methods(&mut self, base: &'static Class) {
        for (key, &old) in &base.methods {
            let new = *self.members.methods.entry(key.clone()).or_insert(old);
            if !std::ptr::eq(new, old) {
                self.check_override(new, old);
            }
        }
    }

    /// Checks a method or hook against the one that it replaces, and gives it its prototype.
    pub(super) fn check_override(&mut self, new: &'static Func, old: &'static Func) {
        if old.modifiers.contains(Modifiers::PRIVATE) && !is_abstract(old) && !is_constructor(old) {
            return;
        }
        self.check_modifiers(new, old);
        // A class can implement an interface with a constructor that it inherits, which then does not know of it.
        let mut inherited = self.class.parent.into_iter().flat_map(|parent| &parent.interfaces);
        let required = || inherited.find_map(|interface| interface.magic.construct);
        let prototype = old.prototype.get().or_else(|| is_constructor(old).then(required)?).unwrap_or(old);
        // A constructor is bound only by an abstract one.
        if is_constructor(old) && !is_abstract(prototype) {
            return;
        }
        let old = if is_constructor(old) { prototype } else { old };
        if new.scope == Some(self.class) {
            new.prototype.set(Some(prototype));
        }
        let origin = || cat!("class ", scope_name(old));
        if let Some(message) =
            Self::access_problem(|| cat!(new.full_name(), "()"), new.modifiers, old.modifiers, origin)
        {
            self.report(Problem::in_method(self.class, new, message));
        }
        self.check_signature(new, old);
    }

    pub(super) fn check_modifiers(&mut self, new: &'static Func, old: &'static Func) {
        let change = |from: &str, to: &str| {
            cat!(
                "Cannot make ",
                from,
                " method ",
                scope_name(old),
                "::",
                new.name,
                "() ",
                to,
                " in class ",
                scope_name(new)
            )
        };
        let message = match (old.is_static(), new.is_static()) {
            _ if old.modifiers.contains(Modifiers::FINAL) => {
                cat!("Cannot override final method ", old.full_name(), "()")
            }
            (false, true) => change("non static", "static"),
            (true, false) => change("static", "non static"),
            _ if is_abstract(new) && !is_abstract(old) => change("non abstract", "abstract"),
            _ => return,
        };
        self.report(Problem::in_method(self.class, new, message));
    }

    pub(super) fn check_signature(&mut self, new: &'static Func, old: &'static Func) {
        let method = |func: &'static Func| Method {
            func,
            scope: func.scope.filter(|scope| scope.kind != ClassKind::Trait).unwrap_or(self.class),
        };
        self.require(Obligation::Signature { child: method(new), parent: method(old) });
        self.note_override(new);
    }

    /// A method by lower-case name.
    pub(super) fn method(&self, name: &str) -> Option<&'static Func> {
        self.members.methods.get(&Str::find_interned(name.as_bytes())?).copied()
    }

    fn interface_methods<const N: usize>(&self, interface: &str, names: [&str; N]) -> Option<[&'static Func; N]> {
        if !self.implements(interface) {
            return None;
        }
        let first = self.method(names[0])?;
        Some(names.map(|name| self.method(name).unwrap_or(first)))
    }

    pub(super) fn magic(&self) -> Magic {
        let mut magic = Magic {
            array_access: self
                .interface_methods("ArrayAccess", ["offsetget", "offsetset", "offsetexists", "offsetunset"]),
            iterator: self.interface_methods("Iterator", ["rewind", "valid", "current", "key", "next"]),
            get_iterator: self.interface_methods("IteratorAggregate", ["getiterator"]).map(|[method]| method),
            count: self.interface_methods("Countable", ["count"]).map(|[method]| method),
            ..Magic::default()
        };
        // A builtin may have elements without being `ArrayAccess`.
        let native = |name| self.method(name).filter(|method| method.native.is_some());
        magic.admit = native("__admit");
        if let (None, Some(get)) = (magic.array_access, native("__offsetget")) {
            let methods = ["__offsetget", "__offsetset", "__offsetexists", "__offsetunset"];
            magic.array_access = Some(methods.map(|name| native(name).unwrap_or(get)));
            magic.offset_empty = native("__offsetempty");
        }
        // A builtin iterator may give each `foreach` a cursor of its own, unless a subclass has replaced its methods.
        if let (Some(cursor), Some(methods)) = (self.method("__cursor"), magic.iterator)
            && methods.iter().all(|method| method.native.is_some())
        {
            magic.get_iterator = Some(cursor);
        }
        for (name, &func) in &self.members.methods {
            let role = match name.strip_prefix(b"__") {
                Some(b"construct") => &mut magic.construct,
                Some(b"destruct") => &mut magic.destruct,
                Some(b"clone") => &mut magic.clone,
                Some(b"get") => &mut magic.get,
                Some(b"set") => &mut magic.set,
                Some(b"isset") => &mut magic.isset,
                Some(b"unset") => &mut magic.unset,
                Some(b"call") => &mut magic.call,
                Some(b"callstatic") => &mut magic.call_static,
                Some(b"invoke") => &mut magic.invoke,
                Some(b"tostring") => &mut magic.to_string,
                Some(b"debuginfo") => &mut magic.debug_info,
                Some(b"dump") if func.unit.is_builtin() => &mut magic.debug_info,
                Some(b"empty") if func.native.is_some() => &mut magic.empty,
                Some(b"properties") if func.native.is_some() => &mut magic.properties,
                _ => continue,
            };
            *role = Some(func);
        }
        magic
    }
}
