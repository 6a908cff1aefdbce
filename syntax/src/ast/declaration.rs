//! Functions, classes and their parts.

use super::{Arguments, Block, ExprRef, Name, Span};

bitflags::bitflags! {
    /// The keywords before a class, a member or a promoted parameter, as written. `var` reads as `public`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u16 {
        const PUBLIC = 1;
        const PROTECTED = 1 << 1;
        const PRIVATE = 1 << 2;
        const PUBLIC_SET = 1 << 3;
        const PROTECTED_SET = 1 << 4;
        const PRIVATE_SET = 1 << 5;
        const STATIC = 1 << 6;
        const ABSTRACT = 1 << 7;
        const FINAL = 1 << 8;
        const READONLY = 1 << 9;
    }
}

impl Modifiers {
    /// `public`, `protected` and `private`.
    pub const VISIBILITY: Self = Self::PUBLIC.union(Self::PROTECTED).union(Self::PRIVATE);
    /// `public(set)`, `protected(set)` and `private(set)`.
    pub const SET_VISIBILITY: Self = Self::PUBLIC_SET.union(Self::PROTECTED_SET).union(Self::PRIVATE_SET);
}

/// One attribute of a `#[...]` group.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub name: Name<'a>,
    pub arguments: Arguments<'a>,
    /// Which of the declaration's `#[...]` groups holds it, counting from zero.
    pub group: u32,
}

/// A type declaration.
#[derive(Clone, Copy, Debug)]
pub enum Type<'a> {
    /// A class or a built-in type.
    Named(Name<'a>),
    /// `?name`
    Nullable(Name<'a>),
    /// Its members are `Named` or `Intersection`.
    Union(&'a [Type<'a>]),
    Intersection(&'a [Name<'a>]),
}

/// A function, method, closure, arrow function or property hook.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    /// Empty for a closure. For a hook, `get` or `set`.
    pub name: &'a [u8],
    pub modifiers: Modifiers,
    pub returns_ref: bool,
    pub parameters: &'a [Parameter<'a>],
    /// False for a hook that is written without parentheses.
    pub has_parameter_list: bool,
    /// A closure's `use` list.
    pub captures: &'a [Capture<'a>],
    /// For an arrow function, each variable that its body names, once, in the order of the source. That includes the
    /// bodies of arrow functions within it, and the `use` lists of closures.
    pub mentions: &'a [&'a [u8]],
    pub return_type: Option<Type<'a>>,
    pub body: Body<'a>,
    /// Whether the body contains `yield`.
    pub is_generator: bool,
    pub attributes: &'a [Attribute<'a>],
    pub doc_comment: Option<&'a [u8]>,
    /// Starts after the attributes and modifiers.
    pub span: Span,
    pub line: u32,
    pub end_line: u32,
}

/// The body of a [`Function`].
#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    /// `;`
    None,
    Block(Block<'a>),
    /// `=> expression`
    Expr(ExprRef<'a>),
}

/// A parameter. With modifiers or hooks it also declares a property.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// Without the `$`.
    pub name: &'a [u8],
    pub ty: Option<Type<'a>>,
    pub default: Option<ExprRef<'a>>,
    pub by_ref: bool,
    pub variadic: bool,
    pub modifiers: Modifiers,
    pub hooks: Option<&'a [Function<'a>]>,
    pub attributes: &'a [Attribute<'a>],
    pub doc_comment: Option<&'a [u8]>,
    pub line: u32,
}

/// A variable in a closure's `use` list.
#[derive(Clone, Copy, Debug)]
pub struct Capture<'a> {
    pub name: &'a [u8],
    pub by_ref: bool,
    pub line: u32,
}

/// A class, interface, trait or enum.
#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    pub kind: ClassKind,
    /// Empty for an anonymous class.
    pub name: &'a [u8],
    pub modifiers: Modifiers,
    pub parent: Option<Name<'a>>,
    /// What a class or enum implements, or an interface extends.
    pub interfaces: &'a [Name<'a>],
    /// The type of an enum's values.
    pub backing_type: Option<Type<'a>>,
    pub members: &'a [Member<'a>],
    pub attributes: &'a [Attribute<'a>],
    pub doc_comment: Option<&'a [u8]>,
    /// Starts after the attributes and modifiers.
    pub span: Span,
    pub line: u32,
    pub end_line: u32,
}

/// The keyword that declares a [`Class`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Trait,
    Enum,
}

/// A declaration in the body of a [`Class`].
#[derive(Clone, Copy, Debug)]
pub enum Member<'a> {
    Method(&'a Function<'a>),
    Properties(Group<'a, Property<'a>>),
    Constants(Group<'a, Constant<'a>>),
    Case(EnumCase<'a>),
    TraitUse { traits: &'a [Name<'a>], adaptations: &'a [Adaptation<'a>] },
}

/// Properties or constants that are declared together: `public int $a, $b;`.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a, T> {
    pub modifiers: Modifiers,
    pub ty: Option<Type<'a>>,
    pub items: &'a [T],
    pub attributes: &'a [Attribute<'a>],
}

/// One property of a [`Group`].
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    /// Without the `$`.
    pub name: &'a [u8],
    pub default: Option<ExprRef<'a>>,
    pub hooks: Option<&'a [Function<'a>]>,
    pub doc_comment: Option<&'a [u8]>,
    pub line: u32,
}

/// `NAME = value`: a global or class constant, or a directive of `declare`.
#[derive(Clone, Copy, Debug)]
pub struct Constant<'a> {
    pub name: &'a [u8],
    pub value: ExprRef<'a>,
    pub doc_comment: Option<&'a [u8]>,
    pub line: u32,
}

/// `case Name = value;`
#[derive(Clone, Copy, Debug)]
pub struct EnumCase<'a> {
    pub name: &'a [u8],
    pub value: Option<ExprRef<'a>>,
    pub attributes: &'a [Attribute<'a>],
    pub doc_comment: Option<&'a [u8]>,
    pub line: u32,
}

/// A rule in the braces after `use SomeTrait`.
#[derive(Clone, Copy, Debug)]
pub enum Adaptation<'a> {
    /// `owner::method insteadof excluded;`
    Precedence { owner: Name<'a>, method: &'a [u8], excluded: &'a [Name<'a>] },
    /// `owner::method as modifiers alias;`
    Alias { owner: Option<Name<'a>>, method: &'a [u8], modifiers: Modifiers, alias: Option<&'a [u8]> },
}
