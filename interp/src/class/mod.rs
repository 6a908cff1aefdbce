//! Linked classes. One is keyed by its unit and by the classes that it was linked against, and is shared between requests.

mod autoload;
mod declare;
mod enums;
mod evaluate;
mod link;
mod obligation;
mod registry;
mod signature;
mod variance;

use std::cell::{Cell, OnceCell, UnsafeCell};
use std::ptr;

use howdah_bytecode::{self as bytecode, ClassKind, Modifiers};
use howdah_value::{ClassLayout, NativeType, Object, Str, Tag, Value};

use crate::{ClassBinding, Func, LoadedUnit, NameMap, RequestCell, TypeCheck};

pub use autoload::Autoloaders;
pub(crate) use registry::{Registry, RequestState};

/// How many generations [`Class::display`] holds.
pub const DISPLAY_DEPTH: usize = 8;

/// A class, interface, trait or enum.
#[repr(C)]
pub struct Class {
    /// First, so that an object's layout pointer is its class pointer.
    layout: UnsafeCell<ClassLayout>,
    /// The addresses of its root ancestor, that one's child, and so on down to itself; then zeros.
    pub display: [Cell<usize>; DISPLAY_DEPTH],
    /// Filled once the class can be instantiated without further ado: it is concrete, and its defaults are evaluated.
    pub ready: RequestCell,
    /// How many ancestors it has.
    pub depth: u32,
    /// Its index among the machine's classes.
    pub id: u32,
    pub kind: ClassKind,
    pub parent: Option<&'static Class>,
    /// Always bound to this class: what `self` in a type refers to.
    pub own_binding: ClassBinding,
    pub declaration: &'static bytecode::Class,
    pub unit: &'static LoadedUnit,
    /// Whether any request has given it a second name.
    pub(crate) has_alias: Cell<bool>,
    members: OnceCell<Members>,
}

/// All that a class has, declared or inherited. [`Class`] dereferences to this.
#[derive(Default)]
pub struct Members {
    /// Every interface, inherited ones too.
    pub interfaces: Vec<&'static Class>,
    pub traits: Vec<&'static Class>,
    /// By interned lower-case name. Ancestors' private methods are here too, unless the name is reused.
    pub methods: NameMap<&'static Func>,
    /// Instance and static properties by interned name. Ancestors' private ones are here too, unless the name is reused.
    pub properties: NameMap<&'static Property>,
    /// Every stored instance property, shadowed private ones too, in the order that dumps show.
    pub stored: Vec<&'static Property>,
    /// What each slot of a new object holds: undefined for a typed property without a default.
    ///
    /// A property keeps its slot in every subclass, so a method reaches `$this->name` with no class check. The one
    /// exception is a subclass that adds a hook: it moves the property to a new slot and leaves the old one
    /// [`Value::UNSET`] for good, which makes every fast path decline.
    pub defaults: Box<[RequestCell]>,
    pub constants: NameMap<&'static Constant>,
    pub magic: Magic,
    pub flags: ClassFlags,
    /// Filled once its constants, defaults and static properties have their values.
    evaluated: RequestCell,
    /// An enum's cases as a list, once they are asked for.
    cases: RequestCell,
    /// A backed enum's positions in `constants` by backing value, once its constants are evaluated.
    case_positions: RequestCell,
}

/// The methods that the machine calls by itself.
#[derive(Clone, Copy, Default)]
pub struct Magic {
    pub construct: Option<&'static Func>,
    pub destruct: Option<&'static Func>,
    pub clone: Option<&'static Func>,
    pub get: Option<&'static Func>,
    pub set: Option<&'static Func>,
    pub isset: Option<&'static Func>,
    pub unset: Option<&'static Func>,
    pub call: Option<&'static Func>,
    pub call_static: Option<&'static Func>,
    pub invoke: Option<&'static Func>,
    pub to_string: Option<&'static Func>,
    /// `__debugInfo`, or a final builtin's `__dump`, which does the same where PHP's class has no such method.
    pub debug_info: Option<&'static Func>,
    /// `offsetGet`, `offsetSet`, `offsetExists` and `offsetUnset`, if it is `ArrayAccess`.
    pub array_access: Option<[&'static Func; 4]>,
    /// `rewind`, `valid`, `current`, `key` and `next`, if it is an `Iterator`.
    pub iterator: Option<[&'static Func; 5]>,
    /// `getIterator`, if it is an `IteratorAggregate`.
    pub get_iterator: Option<&'static Func>,
    /// `count`, if it is `Countable`.
    pub count: Option<&'static Func>,
    /// A builtin's `__empty` and `__offsetEmpty`, which answer `empty` for a property and an element.
    pub empty: Option<&'static Func>,
    pub offset_empty: Option<&'static Func>,
    /// A builtin's `__properties`, which gives what casts show after the real properties.
    pub properties: Option<&'static Func>,
    /// A builtin's `__admit`, which gets the name of a native method whose arguments may be wrong, and can throw first.
    pub admit: Option<&'static Func>,
}

bitflags::bitflags! {
    /// Facts about a class that the machine acts on. Subclasses inherit them.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct ClassFlags: u16 {
        /// `stdClass`, or marked `#[AllowDynamicProperties]`.
        const ALLOWS_DYNAMIC_PROPERTIES = 1;
        /// An enum, a readonly class, `Closure` or `Generator`.
        const FORBIDS_DYNAMIC_PROPERTIES = 1 << 1;
        const THROWABLE = 1 << 2;
        const TRAVERSABLE = 1 << 3;
        const NOT_SERIALIZABLE = 1 << 4;
        const HAS_HOOKS = 1 << 5;
        /// `Closure` itself.
        const CLOSURE = 1 << 6;
        /// `Generator` itself.
        const GENERATOR = 1 << 7;
        /// A constant or default is no literal, so each request evaluates it.
        const HAS_INITIALIZERS = 1 << 8;
        /// `__PHP_Incomplete_Class`.
        const INCOMPLETE = 1 << 9;
        /// `SensitiveParameterValue`, of which no dump, cast or export shows anything.
        const HIDES_PROPERTIES = 1 << 10;
    }
}

/// A declared property. Subclasses share it unless they declare it again.
pub struct Property {
    /// Interned.
    pub name: Str,
    /// A readonly property has `PROTECTED_SET` unless it says otherwise.
    pub modifiers: Modifiers,
    /// The class that declares it, or that uses the trait that does.
    pub class: &'static Class,
    /// The topmost class that declares it, whose descendants may see it if it is protected.
    pub root: &'static Class,
    /// Absent if the property is static or virtual.
    pub slot: Option<u32>,
    pub check: TypeCheck,
    pub get_hook: Option<&'static Func>,
    pub set_hook: Option<&'static Func>,
    /// A static property's value: undefined until the class's statics are initialised, or while it is uninitialised.
    pub storage: RequestCell,
    pub declaration: &'static bytecode::Property,
    /// The unit of its declaration.
    pub unit: &'static LoadedUnit,
}

impl Property {
    /// Whether a class that has it in its table counts it as its own: an ancestor's private one is not.
    pub fn belongs_to(&self, class: &Class) -> bool {
        self.class == class || !self.modifiers.contains(Modifiers::PRIVATE)
    }
}

/// A class constant or enum case. Subclasses share it unless they declare it again.
pub struct Constant {
    /// Filled when it is first used, or for good if it is a literal. Never filled for a deprecated one.
    pub value: RequestCell,
    /// As `value`, for a deprecated one.
    deprecated_value: RequestCell,
    pub name: Str,
    pub class: &'static Class,
    pub declaration: &'static bytecode::ClassConstant,
    pub unit: &'static LoadedUnit,
}

impl Class {
    /// A class with no members yet. Keep it in the arena, make its members, then call [`Class::complete`].
    pub(crate) fn new(
        id: u32,
        name: Str,
        unit: &'static LoadedUnit,
        declaration: &'static bytecode::Class,
        parent: Option<&'static Class>,
    ) -> Self {
        Self {
            layout: UnsafeCell::new(ClassLayout::new(name, 0, None, false)),
            display: parent.map(|parent| parent.display.clone()).unwrap_or_default(),
            ready: RequestCell::empty(),
            depth: parent.map_or(0, |parent| parent.depth + 1),
            id,
            kind: declaration.kind,
            parent,
            own_binding: ClassBinding::empty(),
            declaration,
            unit,
            has_alias: Cell::new(false),
            members: OnceCell::new(),
        }
    }

    /// Gives the class its members and its final layout.
    pub(crate) fn complete(&'static self, members: Members, native: Option<&'static NativeType>) {
        let has_destructor = members.magic.destruct.is_some();
        let mut layout = ClassLayout::new(self.name().clone(), members.defaults.len() as u32, native, has_destructor);
        layout.casts_to_id = self.unit.is_builtin() && has_attribute(&self.declaration.annotations, "CastsToId");
        assert!(self.members.set(members).is_ok(), "a class is completed once");
        // SAFETY: the class has no instance yet, and the name, which is all that was read of the layout, stays the same.
        unsafe { *self.layout.get() = layout };
        self.own_binding.set_permanently(self);
        self.display.get(self.depth as usize).inspect(|own| own.set(self.address()));
    }

    #[inline(always)]
    pub fn of(object: &Object) -> &'static Self {
        // SAFETY: the machine makes every object from the layout at the start of one of its classes.
        unsafe { &*ptr::from_ref(object.layout()).cast() }
    }

    /// The class of an object, or the class that an opaque word from [`Class::to_value`] stands for.
    #[inline(always)]
    pub fn of_receiver(receiver: &Value) -> Option<&'static Self> {
        match receiver.as_object() {
            Some(object) => Some(Self::of(object)),
            // SAFETY: the only opaque words in receivers and class operands are classes, or zero for a missing one.
            None if receiver.tag() == Tag::Opaque => unsafe { (receiver.payload() as *const Self).as_ref() },
            None => None,
        }
    }

    #[inline(always)]
    pub fn to_value(&'static self) -> Value {
        Value::opaque(self.address())
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        ptr::from_ref(self) as usize
    }

    #[inline(always)]
    pub fn layout(&self) -> &ClassLayout {
        // SAFETY: it is written only by `complete`.
        unsafe { &*self.layout.get() }
    }

    #[inline(always)]
    pub fn name(&self) -> &Str {
        self.layout().name()
    }

    /// The name as messages show it: an anonymous class's ends before its NUL byte.
    pub fn display_name(&self) -> &[u8] {
        self.name().split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// The class itself, then its parent, and so on.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.parent)
    }

    /// Whether it is, extends or implements `other`.
    #[inline(always)]
    pub fn is_a(&'static self, other: &Self) -> bool {
        if other.kind == ClassKind::Interface {
            return self.interfaces.contains(&other) || self == other;
        }
        match self.display.get(other.depth as usize) {
            Some(ancestor) => ancestor.get() == other.address(),
            None => self.lineage().any(|class| class == other),
        }
    }

    /// Whether it is declared `abstract`, or is left with a method that has no body.
    pub fn is_abstract(&self) -> bool {
        self.declaration.modifiers.contains(Modifiers::ABSTRACT) || self.abstract_methods().next().is_some()
    }

    /// The methods, then the hooks, that have no body.
    pub fn abstract_methods(&self) -> impl Iterator<Item = &'static Func> {
        let hooks = self.properties.values().flat_map(|property| [property.get_hook, property.set_hook]).flatten();
        self.methods.values().copied().chain(hooks).filter(|func| func.modifiers.contains(Modifiers::ABSTRACT))
    }

    /// A method by name, in any case.
    pub fn method(&self, name: &Str) -> Option<&'static Func> {
        self.methods.get(name).or_else(|| self.methods.get(&name.to_lower())).copied()
    }

    /// Whether it has replaced no method of its builtin ancestors, other than a constructor.
    pub fn keeps_builtin_methods(&'static self) -> bool {
        let builtin = std::iter::successors(Some(self), |class| class.parent).find(|class| class.unit.is_builtin());
        let is_kept = |func: &&Func| {
            func.name.as_bytes() == b"__construct" || self.method(&func.name).is_some_and(|own| own.unit.is_builtin())
        };
        builtin.is_some_and(|builtin| builtin.methods.values().all(is_kept))
    }

    /// A property by name, unless it is an ancestor's private one.
    pub fn property(&self, name: &Str) -> Option<&'static Property> {
        self.properties.get(name).copied().filter(|property| property.belongs_to(self))
    }

    /// The instance properties that are stored or have a `get` hook: each ancestor's, from the root down, as declared.
    pub fn readable_properties(&self) -> impl Iterator<Item = &'static Property> {
        let has_hooks = self.flags.contains(ClassFlags::HAS_HOOKS);
        let (stored, mixed) =
            if has_hooks { (&[][..], self.stored_and_computed()) } else { (&self.stored[..], Vec::new()) };
        stored.iter().copied().chain(mixed)
    }

    fn stored_and_computed(&self) -> Vec<&'static Property> {
        let all = self.properties.values().copied();
        // What a builtin computes is only there for those who ask for it by name.
        let is_listed = |property: &&Property| property.get_hook.is_some() && !property.class.unit.is_builtin();
        let computed = all.filter(|property| property.slot.is_none()).filter(is_listed);
        let mut properties: Vec<_> = self.stored.iter().copied().chain(computed).collect();
        if properties.len() > self.stored.len() {
            properties.sort_by_key(|property| {
                let position = property.root.declaration.properties.iter().position(|own| *own.name == *property.name);
                (property.root.depth, position.unwrap_or(usize::MAX))
            });
        }
        properties
    }

    /// The properties that have a value, in the order that PHP lists their defaults.
    pub fn instance_then_static_properties(&self) -> impl Iterator<Item = &'static Property> {
        let all = || self.properties.values().copied();
        let statics = all().filter(|property| property.modifiers.contains(Modifiers::STATIC));
        all().filter(|property| property.slot.is_some()).chain(statics)
    }

    /// Whether code in `scope` may use a member that has these modifiers, is declared here, and first in `root`.
    pub fn allows(&'static self, modifiers: Modifiers, root: &'static Self, scope: Option<&'static Self>) -> bool {
        if modifiers.contains(Modifiers::PRIVATE) {
            scope == Some(self)
        } else {
            !modifiers.contains(Modifiers::PROTECTED) || scope.is_some_and(|scope| scope.is_a(root) || root.is_a(scope))
        }
    }
}

/// `public`, `protected` or `private`.
pub fn visibility_name(modifiers: Modifiers) -> &'static str {
    match modifiers {
        _ if modifiers.contains(Modifiers::PRIVATE) => "private",
        _ if modifiers.contains(Modifiers::PROTECTED) => "protected",
        _ => "public",
    }
}

/// `class`, `interface`, `trait` or `enum`.
pub fn kind_name(kind: ClassKind) -> &'static str {
    match kind {
        ClassKind::Class => "class",
        ClassKind::Interface => "interface",
        ClassKind::Trait => "trait",
        ClassKind::Enum => "enum",
    }
}

/// [`kind_name`] at the start of a sentence.
pub fn kind_title(kind: ClassKind) -> &'static str {
    match kind {
        ClassKind::Class => "Class",
        ClassKind::Interface => "Interface",
        ClassKind::Trait => "Trait",
        ClassKind::Enum => "Enum",
    }
}

/// Whether a declaration carries the attribute of this fully qualified name.
pub fn has_attribute(annotations: &bytecode::Annotations, name: &str) -> bool {
    annotations.attributes.iter().any(|attribute| attribute.name.eq_ignore_ascii_case(name.as_bytes()))
}

impl std::ops::Deref for Class {
    type Target = Members;

    #[inline(always)]
    fn deref(&self) -> &Members {
        self.members.get().expect("a class is complete before it is used")
    }
}

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}
