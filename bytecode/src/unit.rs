//! A compiled source file and the declarations in it. Nothing here depends on the file's path.

use crate::{Bytes, Constant, LazyBody, Type};

/// An index into [`Unit::functions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

/// An index into [`Unit::classes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub u32);

/// A compiled file or `eval` string.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unit {
    /// Every function, method, closure, hook and initializer.
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// The top-level code. A file returns 1 and an `eval` null unless it says otherwise.
    pub main: FunctionId,
    /// Unconditional functions, which are declared before the unit runs.
    pub hoisted_functions: Vec<FunctionId>,
    /// Unconditional classes in source order. Those that PHP binds early are declared before the unit runs.
    pub hoisted_classes: Vec<ClassId>,
    /// The global constants that have attributes; or all those of a builtin unit, whose top-level code never runs.
    pub constants: Vec<ClassConstant>,
    /// Compile-time warnings, raised each time the unit is loaded.
    pub diagnostics: Vec<Diagnostic>,
    /// Where the data after `__halt_compiler();` starts.
    pub halt_offset: Option<u32>,
    /// A strong hash of all that the unit was compiled from, if whoever compiled it had one.
    pub digest: Option<Bytes>,
}

/// A warning or deprecation from the compiler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// One of PHP's `E_*` values.
    pub level: u32,
    pub message: Bytes,
    pub line: u32,
}

bitflags::bitflags! {
    /// The modifiers of a class or member, with the values that Reflection shows. A member always has a visibility.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u16 {
        const PUBLIC = 1;
        const PROTECTED = 2;
        const PRIVATE = 4;
        const STATIC = 16;
        const FINAL = 32;
        /// Also set on an interface's methods and properties.
        const ABSTRACT = 64;
        /// Also set on each property of a readonly class.
        const READONLY = 128;
        /// A hooked property with no storage.
        const VIRTUAL = 512;
        const PUBLIC_SET = 1024;
        const PROTECTED_SET = 2048;
        const PRIVATE_SET = 4096;
    }

    /// What the machine must know of a function without reading its code.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionFlags: u16 {
        const STRICT_TYPES = 1;
        const RETURNS_REFERENCE = 1 << 1;
        const GENERATOR = 1 << 2;
        const CLOSURE = 1 << 3;
        /// A unit's top-level code, whose locals belong to the including scope.
        const TOP_LEVEL = 1 << 4;
        /// The code of an [`Initializer`], which traces leave out.
        const INITIALIZER = 1 << 5;
        /// Has variable variables, `include` or `eval`, or calls what may be `compact`, `extract` or `get_defined_vars`.
        const DYNAMIC_SCOPE = 1 << 6;
        /// Calls what may be `func_get_args`, `func_get_arg` or `func_num_args`.
        const READS_ARGUMENTS = 1 << 7;
        /// A closure that mentions `$this`, itself or in a closure inside it.
        const USES_THIS = 1 << 8;
        /// Marked `#[Native]` in a builtin unit: the host supplies the body. Its own has the parameters' locals and no code.
        const NATIVE = 1 << 9;
        /// Marked `#[Pure]` in a builtin unit.
        const PURE = 1 << 10;
        /// Marked `#[TentativeReturnType]` in a builtin unit.
        const TENTATIVE_RETURN_TYPE = 1 << 11;
        /// Marked `#[Frameless]` in a builtin unit: it may change values, and seldom needs its frame.
        const FRAMELESS = 1 << 12;
    }

    /// How a parameter is passed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ParamFlags: u8 {
        const BY_REFERENCE = 1;
        const VARIADIC = 1 << 1;
        /// The constructor's code assigns the property of the same name.
        const PROMOTED = 1 << 2;
        /// Marked `#[PreferRef]` in a builtin unit: by reference where the argument is a variable.
        const PREFER_REFERENCE = 1 << 3;
        /// Marked `#[Optional]` in a builtin unit: may be left out, yet has no default.
        const OPTIONAL = 1 << 4;
    }
}

/// What Reflection shows of any declaration. The markers of builtin units are not among the attributes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    pub doc_comment: Option<Bytes>,
    pub attributes: Vec<Attribute>,
}

/// One attribute on a declaration.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: Bytes,
    /// Each argument, with its name if it has one.
    pub arguments: Vec<(Option<Bytes>, Initializer)>,
    pub line: u32,
    /// Why it cannot stand where it does, if `#[DelayedTargetValidation]` has put that off until it is instantiated.
    pub objection: Option<Bytes>,
}

/// A constant expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Initializer {
    Literal(Constant),
    /// A function without parameters that runs in the declaration's class scope, and the expression as PHP would print it,
    /// with a NUL byte where the file's path goes.
    Code(FunctionId, Bytes),
}

impl Initializer {
    /// The name of the global or class constant, if that is the whole expression.
    pub fn constant_name(&self) -> Option<&[u8]> {
        let Self::Code(_, text) = self else { return None };
        let is_name =
            text.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\\' | b':' | 0x80..));
        let is_magic = text.ends_with(b"::class") || matches!(&text[..], b"__DIR__" | b"__FUNCTION__" | b"__METHOD__");
        (is_name && !is_magic).then(|| text.strip_prefix(b"\\").unwrap_or(text))
    }
}

/// A function, method, closure, hook or initializer, or a unit's top-level code.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    /// Fully qualified for a function; `$name::get` for a hook. A closure's is PHP's (`{closure:f():3}`), with a NUL
    /// byte where the file's path goes.
    pub name: Bytes,
    pub flags: FunctionFlags,
    pub modifiers: Modifiers,
    pub params: Vec<Param>,
    /// How many arguments a call must pass.
    pub required: u32,
    pub return_type: Type,
    /// How many variables a closure captures.
    pub captures: u32,
    pub lines: (u32, u32),
    pub annotations: Annotations,
    pub body: LazyBody,
}

impl Function {
    /// Whether it takes a reference, and has in its namespace the name of a builtin whose instruction cannot pass one.
    pub fn defeats_intrinsic(&self) -> bool {
        let takes_reference = self.params.first().is_some_and(|first| first.flags.contains(ParamFlags::BY_REFERENCE));
        let separator = self.name.iter().rposition(|&byte| byte == b'\\').filter(|_| takes_reference);
        separator.is_some_and(|separator| crate::op::Intrinsic::named(&self.name[separator + 1..]).is_some())
    }
}

/// A parameter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Param {
    pub name: Bytes,
    /// Takes in null where a default of null implies it.
    pub ty: Type,
    pub flags: ParamFlags,
    /// For Reflection and native functions; other functions also assign it in their code.
    /// An integer literal for a float parameter is already a float, as it is for a property or class constant.
    pub default: Option<Initializer>,
    pub annotations: Annotations,
}

/// The kinds of class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Trait,
    Enum,
}

/// A class, interface, trait or enum as written. The linker adds `Stringable` and all that an enum implies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    /// Fully qualified. An anonymous class's is the part before PHP's NUL byte, such as `Base@anonymous`.
    pub name: Bytes,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub is_anonymous: bool,
    /// Marked `#[Native]` in a builtin unit: the host supplies each instance's state.
    pub is_native: bool,
    pub parent: Option<Bytes>,
    /// What a class implements or an interface extends.
    pub interfaces: Vec<Bytes>,
    pub traits: Vec<Bytes>,
    pub trait_rules: Vec<TraitRule>,
    /// The type that backs an enum.
    pub backing: Type,
    /// Constants and enum cases, in source order.
    pub constants: Vec<ClassConstant>,
    /// Promoted ones too, in PHP's order.
    pub properties: Vec<Property>,
    pub methods: Vec<FunctionId>,
    pub lines: (u32, u32),
    pub annotations: Annotations,
}

/// A line in the block of a `use` of traits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TraitRule {
    InsteadOf { source: Bytes, method: Bytes, excluded: Vec<Bytes> },
    Alias { source: Option<Bytes>, method: Bytes, alias: Option<Bytes>, modifiers: Modifiers },
}

/// A class constant or enum case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassConstant {
    pub name: Bytes,
    pub modifiers: Modifiers,
    pub ty: Type,
    pub is_case: bool,
    /// Absent for a case with no backing value, and for a builtin constant written `= UNKNOWN`, which the host supplies.
    pub value: Option<Initializer>,
    pub annotations: Annotations,
}

/// A declared property.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Property {
    pub name: Bytes,
    pub modifiers: Modifiers,
    pub ty: Type,
    pub is_promoted: bool,
    pub default: Option<Initializer>,
    /// `parent::$name::get()` compiles to a static call of the method `$name::get`.
    pub get_hook: Option<FunctionId>,
    /// Always has one parameter.
    pub set_hook: Option<FunctionId>,
    pub annotations: Annotations,
}
