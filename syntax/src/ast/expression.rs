//! Expressions.

use super::{Class, Function, Name, Span};

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    /// Includes any parentheses around the expression.
    pub span: Span,
    /// The line that PHP reports for the expression: as a rule, that of its first operand.
    pub line: u32,
    pub parenthesized: bool,
}

/// A child expression.
pub type ExprRef<'a> = &'a Expr<'a>;

/// The forms of [`Expr`].
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Int(i64),
    Float(f64),
    /// A string literal, its escapes decoded. Also a member's name: the `b` of `$a->b` or `A::b`.
    String(&'a [u8]),
    /// The parts of `"a $b"` or of a heredoc.
    Interpolated(&'a [Expr<'a>]),
    /// `"${a}"`, which is deprecated, around the variable that it stands for.
    DollarBrace(ExprRef<'a>),
    /// The parts of `` `a $b` ``.
    Shell(&'a [Expr<'a>]),
    /// An array literal, or a pattern to destructure into. `None` is a skipped element.
    Array(&'a [Option<ArrayItem<'a>>], ArraySyntax),
    /// A constant, `true`, `false` and `null` included.
    Constant(Name<'a>),
    Magic(MagicConstant),
    /// A bare name. Only the class of `::`, `new` and `instanceof` and the callee of a call take this form.
    Name(Name<'a>),
    /// `$name`, without the `$`.
    Variable(&'a [u8]),
    /// `$$name` or `${name}`.
    VariableVariable(ExprRef<'a>),
    /// `base[index]` or `base[]`.
    Index {
        base: ExprRef<'a>,
        index: Option<ExprRef<'a>>,
    },
    Property {
        object: ExprRef<'a>,
        name: ExprRef<'a>,
        nullsafe: bool,
    },
    StaticProperty {
        class: ExprRef<'a>,
        name: ExprRef<'a>,
    },
    /// `class::NAME` or `class::{name}`.
    ClassConstant {
        class: ExprRef<'a>,
        name: ExprRef<'a>,
    },
    /// `class::class`
    ClassName(ExprRef<'a>),
    /// A call of a function or a callable value. `exit` and `clone` are calls of the functions of those names.
    Call {
        callee: ExprRef<'a>,
        arguments: Arguments<'a>,
    },
    MethodCall {
        object: ExprRef<'a>,
        name: ExprRef<'a>,
        arguments: Arguments<'a>,
        nullsafe: bool,
    },
    StaticCall {
        class: ExprRef<'a>,
        name: ExprRef<'a>,
        arguments: Arguments<'a>,
    },
    New {
        class: ExprRef<'a>,
        arguments: Arguments<'a>,
    },
    /// The class of `new class {}`.
    AnonymousClass(&'a Class<'a>),
    /// `function () {}` or `fn () => 1`.
    Closure(&'a Function<'a>),
    Unary(UnaryOp, ExprRef<'a>),
    Binary(BinaryOp, ExprRef<'a>, ExprRef<'a>),
    Logical(LogicalOp, ExprRef<'a>, ExprRef<'a>),
    Coalesce(ExprRef<'a>, ExprRef<'a>),
    /// `value |> callable`
    Pipe(ExprRef<'a>, ExprRef<'a>),
    /// `condition ? then : otherwise` or `condition ?: otherwise`.
    Ternary {
        condition: ExprRef<'a>,
        then: Option<ExprRef<'a>>,
        otherwise: ExprRef<'a>,
    },
    Assign {
        target: ExprRef<'a>,
        value: ExprRef<'a>,
    },
    /// `target = &source`
    AssignRef {
        target: ExprRef<'a>,
        source: ExprRef<'a>,
    },
    /// `target += value` and its kin.
    AssignOp {
        op: BinaryOp,
        target: ExprRef<'a>,
        value: ExprRef<'a>,
    },
    /// `target ??= value`
    AssignCoalesce {
        target: ExprRef<'a>,
        value: ExprRef<'a>,
    },
    Step(StepOp, ExprRef<'a>),
    Cast(CastType, ExprRef<'a>),
    InstanceOf {
        value: ExprRef<'a>,
        class: ExprRef<'a>,
    },
    /// `isset` of one operand. With several, it is their conjunction.
    Isset(ExprRef<'a>),
    Empty(ExprRef<'a>),
    Include(IncludeKind, ExprRef<'a>),
    Print(ExprRef<'a>),
    Throw(ExprRef<'a>),
    /// `@operand`
    Silence(ExprRef<'a>),
    Yield {
        key: Option<ExprRef<'a>>,
        value: Option<ExprRef<'a>>,
    },
    YieldFrom(ExprRef<'a>),
    Match {
        subject: ExprRef<'a>,
        arms: &'a [MatchArm<'a>],
    },
}

/// An element of an array literal.
#[derive(Clone, Copy, Debug)]
pub struct ArrayItem<'a> {
    pub key: Option<ExprRef<'a>>,
    pub value: ExprRef<'a>,
    pub by_ref: bool,
    /// `...value`
    pub spread: bool,
}

/// How an array literal is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArraySyntax {
    /// `[]`
    Short,
    /// `array()`
    Long,
    /// `list()`
    List,
}

/// What stands between the parentheses of a call.
#[derive(Clone, Copy, Debug)]
pub enum Arguments<'a> {
    List(&'a [Argument<'a>]),
    /// `(...)`, which makes a closure instead of calling.
    Placeholder,
}

/// One argument of a call.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub name: Option<&'a [u8]>,
    pub value: ExprRef<'a>,
    /// `...value`
    pub spread: bool,
}

/// `conditions => result`
#[derive(Clone, Copy, Debug)]
pub struct MatchArm<'a> {
    /// Empty for `default`.
    pub conditions: &'a [Expr<'a>],
    pub result: ExprRef<'a>,
}

/// `__LINE__` and its kin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MagicConstant {
    Line,
    File,
    Dir,
    Class,
    Trait,
    Method,
    Function,
    Property,
    Namespace,
}

/// A prefix operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    BitNot,
}

/// An infix operator that always evaluates both operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    Concat,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    /// `xor`
    Xor,
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Spaceship,
}

/// A short-circuiting operator, in either spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    And,
    Or,
}

/// `++` or `--`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepOp {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

/// The type in a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastType {
    Int,
    Float,
    String,
    Array,
    Object,
    Bool,
    /// Parsed only so that the compiler can refuse it.
    Unset,
    /// Stands only where the result is discarded.
    Void,
}

/// A way to run other code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncludeKind {
    Include,
    IncludeOnce,
    Require,
    RequireOnce,
    Eval,
}
