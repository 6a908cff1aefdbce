#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod ast;
mod error;
mod lexer;
mod literal;
mod parser;
mod token;

pub use error::{ErrorKind, SyntaxError};
pub use lexer::Lexer;
pub use token::{Token, TokenKind};

/// How deeply expressions and statements may nest. Chains such as `a . b . c` and `a->b->c` do not count.
pub const MAX_NESTING: u32 = 10_000;

/// Owns the nodes of a syntax tree.
pub type Arena = bumpalo::Bump;

/// How to read a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub start: Start,
    /// Whether `<?` opens code.
    pub short_open_tag: bool,
}

/// What a source begins with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// Text, up to the first opening tag.
    #[default]
    Html,
    /// The same, after a `#!` line if there is one.
    Shebang,
    /// Code, as for `eval`.
    Code,
    /// As for `Html`, in a file that declares builtins: `exit`, `die` and `clone` may name functions.
    Builtin,
}

/// Parses a whole source, or reports its first error.
pub fn parse<'a>(arena: &'a Arena, source: &'a [u8], options: Options) -> Result<ast::Program<'a>, SyntaxError> {
    // On a fiber no room is known to be left, so this moves to a new stack once, and not for each statement.
    with_stack(|| parser::parse(arena, source, options)).map_err(|error| *error)
}

/// Runs `step`, on a new stack if this one is nearly full.
///
/// A long chain of operators makes a tree of any depth, so whatever recurses over one calls this at each level.
#[inline]
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    const RED_ZONE: usize = 96 << 10;
    const SEGMENT: usize = 2 << 20;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
