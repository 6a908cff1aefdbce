//! Statements.

use super::{Attribute, Class, Constant, Expr, ExprRef, Function, Name, Span};

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub kind: StmtKind<'a>,
    pub span: Span,
    /// The line of the statement's first token.
    pub line: u32,
}

/// The statements of a body, with or without braces.
pub type Block<'a> = &'a [Stmt<'a>];

/// The forms of [`Stmt`].
#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    /// A lone `;` or `?>`.
    Empty,
    Block(Block<'a>),
    Expr(ExprRef<'a>),
    /// `echo`, `<?=`, or text outside the PHP tags.
    Echo(&'a [Expr<'a>]),
    /// The `if` and each `elseif`, then the `else`.
    If {
        branches: &'a [Branch<'a>],
        otherwise: Option<Block<'a>>,
    },
    While {
        condition: ExprRef<'a>,
        body: Block<'a>,
    },
    DoWhile {
        body: Block<'a>,
        condition: ExprRef<'a>,
    },
    For(&'a For<'a>),
    Foreach(&'a Foreach<'a>),
    Switch {
        subject: ExprRef<'a>,
        cases: &'a [Case<'a>],
    },
    Break(Option<ExprRef<'a>>),
    Continue(Option<ExprRef<'a>>),
    Return(Option<ExprRef<'a>>),
    Goto(&'a [u8]),
    Label(&'a [u8]),
    Try(&'a Try<'a>),
    Global(&'a [Expr<'a>]),
    Static(&'a [StaticVariable<'a>]),
    Unset(&'a [Expr<'a>]),
    Declare {
        directives: &'a [Constant<'a>],
        body: Option<Block<'a>>,
    },
    Function(&'a Function<'a>),
    /// A class, interface, trait or enum.
    Class(&'a Class<'a>),
    Const {
        constants: &'a [Constant<'a>],
        attributes: &'a [Attribute<'a>],
    },
    /// `namespace name;` has no body, and `namespace {}` no name.
    Namespace {
        name: Option<&'a [u8]>,
        body: Option<Block<'a>>,
    },
    Use(&'a [Import<'a>]),
    /// `__halt_compiler();`, with the offset of the data after it.
    HaltCompiler(u32),
}

/// A condition and what it guards.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    pub condition: ExprRef<'a>,
    pub body: Block<'a>,
}

/// `for (init; conditions; step) body`
#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    pub init: &'a [Expr<'a>],
    pub conditions: &'a [Expr<'a>],
    pub step: &'a [Expr<'a>],
    pub body: Block<'a>,
}

/// `foreach (subject as key => value) body`
#[derive(Clone, Copy, Debug)]
pub struct Foreach<'a> {
    pub subject: ExprRef<'a>,
    pub key: Option<ForeachTarget<'a>>,
    pub value: ForeachTarget<'a>,
    pub body: Block<'a>,
}

/// Where `foreach` puts a key or a value.
#[derive(Clone, Copy, Debug)]
pub struct ForeachTarget<'a> {
    pub target: ExprRef<'a>,
    pub by_ref: bool,
}

/// A `case`, or without a test the `default`.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub test: Option<ExprRef<'a>>,
    pub body: Block<'a>,
    /// `case 1;`, which is deprecated.
    pub ends_in_semicolon: bool,
    pub line: u32,
}

/// `try {} catch () {} finally {}`
#[derive(Clone, Copy, Debug)]
pub struct Try<'a> {
    pub body: Block<'a>,
    pub catches: &'a [Catch<'a>],
    pub finally: Option<Block<'a>>,
}

/// `catch (classes $variable) body`
#[derive(Clone, Copy, Debug)]
pub struct Catch<'a> {
    pub classes: &'a [Name<'a>],
    pub variable: Option<&'a [u8]>,
    pub body: Block<'a>,
}

/// One variable of a `static` statement.
#[derive(Clone, Copy, Debug)]
pub struct StaticVariable<'a> {
    pub name: &'a [u8],
    pub initializer: Option<ExprRef<'a>>,
    pub line: u32,
}

/// One name that `use` imports.
#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    pub kind: ImportKind,
    /// The full name, a group's prefix included, without a leading `\`.
    pub name: &'a [u8],
    pub alias: Option<&'a [u8]>,
    pub line: u32,
}

/// The table that an [`Import`] goes into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImportKind {
    Class,
    Function,
    Constant,
}
