//! What the compiler knows of a value's type.

use howdah_bytecode::TypeMask;
use howdah_interp::TypeCheck;
use howdah_interp::class::Class;
use howdah_value::Tag;

/// A set of tags.
pub(crate) type Tags = u16;

pub(crate) const fn bit(tag: Tag) -> Tags {
    TypeCheck::bit(tag)
}

pub(crate) const UNDEF: Tags = bit(Tag::Undef);
pub(crate) const NULL: Tags = bit(Tag::Null);
pub(crate) const BOOL: Tags = bit(Tag::Bool);
pub(crate) const INT: Tags = bit(Tag::Int);
pub(crate) const FLOAT: Tags = bit(Tag::Float);
pub(crate) const OPAQUE: Tags = bit(Tag::Opaque);
pub(crate) const STR: Tags = bit(Tag::Str);
pub(crate) const ARRAY: Tags = bit(Tag::Array);
pub(crate) const OBJECT: Tags = bit(Tag::Object);
pub(crate) const REF: Tags = bit(Tag::Ref);
pub(crate) const NUMBER: Tags = INT | FLOAT;
pub(crate) const UNCOUNTED: Tags = STR - 1;
/// Whatever a script can hold.
pub(crate) const VALUE: Tags = TypeCheck::ANY;
/// Whatever a local can hold.
pub(crate) const VARIABLE: Tags = VALUE | UNDEF | REF;
/// Whatever a register can hold.
pub(crate) const ALL: Tags = VARIABLE | OPAQUE;

/// Whatever is left in a register that is dead.
pub(crate) const GARBAGE: Tags = ALL | REF << 1;

pub(crate) const TAGS: [Tag; 11] = [
    Tag::Undef,
    Tag::Null,
    Tag::Bool,
    Tag::Int,
    Tag::Float,
    Tag::Opaque,
    Tag::Str,
    Tag::Array,
    Tag::Object,
    Tag::Resource,
    Tag::Ref,
];

/// The tags that a value may have, and what its class is if it is an object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Type {
    pub(crate) tags: Tags,
    /// A class, never an interface, that it is an instance of.
    pub(crate) class: Option<&'static Class>,
    /// Whether that is its very class.
    pub(crate) is_exact: bool,
}

impl Type {
    pub(crate) const fn of(tags: Tags) -> Self {
        Self { tags, class: None, is_exact: false }
    }

    pub(crate) fn exactly(class: &'static Class) -> Self {
        Self { tags: OBJECT, class: Some(class), is_exact: true }
    }

    /// The class or any of its descendants.
    pub(crate) fn instance_of(class: &'static Class) -> Self {
        use howdah_bytecode::{ClassKind, Modifiers};
        let is_exact = class.kind == ClassKind::Enum || class.declaration.modifiers.contains(Modifiers::FINAL);
        Self { tags: OBJECT, class: Some(class).filter(|class| class.kind != ClassKind::Interface), is_exact }
    }

    /// The tags of the values that fit a declared type.
    pub(crate) fn declared_tags(check: &TypeCheck) -> Tags {
        let mask = check.declared.mask;
        let when = |is_so: bool, tags| if is_so { tags } else { 0 };
        check.tags
            | when(!check.declared.classes.is_empty() || mask.intersects(TypeMask::STATIC | TypeMask::ITERABLE), OBJECT)
            | when(mask.contains(TypeMask::CALLABLE), OBJECT | STR | ARRAY)
            | when(mask.intersects(TypeMask::BOOL), BOOL)
    }

    /// The tag, if there is just one.
    pub(crate) fn tag(self) -> Option<Tag> {
        self.tags.is_power_of_two().then(|| TAGS[self.tags.ilog2() as usize])
    }

    pub(crate) fn is(self, tags: Tags) -> bool {
        self.tags & !tags == 0
    }

    pub(crate) fn may_be(self, tags: Tags) -> bool {
        self.tags & tags != 0
    }

    pub(crate) fn exact_class(self) -> Option<&'static Class> {
        self.class.filter(|_| self.is_exact)
    }

    pub(crate) fn with_tags(self, tags: Tags) -> Self {
        if tags & OBJECT == 0 { Self::of(tags) } else { Self { tags, ..self } }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let tags = self.tags | other.tags;
        match (self.may_be(OBJECT), other.may_be(OBJECT)) {
            (_, false) => Self { tags, ..self },
            (false, _) => Self { tags, ..other },
            _ => {
                let class = self
                    .class
                    .zip(other.class)
                    .and_then(|(own, other)| own.lineage().find(|&ancestor| other.is_a(ancestor)));
                Self { tags, class, is_exact: self.is_exact && other.is_exact && self.class == other.class }
            }
        }
    }
}
