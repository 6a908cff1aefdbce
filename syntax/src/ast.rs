//! The syntax tree.
//!
//! Nodes live in an [`Arena`](crate::Arena) and borrow from it and from the source, so a tree of any depth is freed
//! at once, without recursion. Text is bytes, since PHP source need not be UTF-8. Names are as written: resolving
//! them is the compiler's job, as is every check that PHP makes after parsing.

mod declaration;
mod expression;
mod statement;

pub use declaration::*;
pub use expression::*;
pub use statement::*;

/// A half-open range of byte offsets in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The text that this span covers.
    pub fn text(self, source: &[u8]) -> &[u8] {
        &source[self.start as usize..self.end as usize]
    }
}

/// A whole file, or the argument of `eval`.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    pub statements: &'a [Stmt<'a>],
    /// What the lexer had to say about code that it nevertheless accepted.
    pub warnings: &'a [Warning<'a>],
    /// The offsets of the reserved words that served as names, which `TOKEN_PARSE` shows as `T_STRING`.
    pub keywords_as_names: &'a [u32],
    /// The line on which the source ends.
    pub end_line: u32,
}

/// A complaint that does not stop parsing.
#[derive(Clone, Copy, Debug)]
pub struct Warning<'a> {
    pub level: WarningLevel,
    pub message: &'a str,
    pub line: u32,
}

/// The PHP error level of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningLevel {
    CompileWarning,
    Deprecated,
}

/// A name of a class, function or constant.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    /// The name without its leading `\` or `namespace\`.
    pub text: &'a [u8],
    pub kind: NameKind,
    pub line: u32,
}

/// How a [`Name`] is anchored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// `Foo`, and also `self`, `parent`, `static` and the names of built-in types.
    Unqualified,
    /// `Foo\Bar`
    Qualified,
    /// `\Foo\Bar`
    FullyQualified,
    /// `namespace\Foo`
    Relative,
}
