//! Errors and warnings, and how their messages are put together.

use std::fmt;

use howdah_bytecode::Diagnostic;
use howdah_syntax::{ErrorKind, SyntaxError};

/// The first error in a source, worded as PHP words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub kind: ErrorKind,
    /// Bytes, since it may quote the source.
    pub message: Vec<u8>,
    pub line: u32,
    /// The warnings that came before it.
    pub diagnostics: Vec<Diagnostic>,
}

impl From<SyntaxError> for CompileError {
    fn from(SyntaxError { kind, message, line }: SyntaxError) -> Self {
        Self { kind, message, line, diagnostics: Vec::new() }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", String::from_utf8_lossy(&self.message), self.line)
    }
}

impl std::error::Error for CompileError {}

/// The error is boxed to keep results small.
pub(crate) type Result<T> = std::result::Result<T, Box<CompileError>>;

/// The levels of a [`Diagnostic`], as PHP's `E_*` values.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Warning = 2,
    CompileWarning = 128,
    Deprecated = 8192,
}

/// Puts the arguments in place of each `{}` of the template.
pub(crate) fn fill(template: &str, arguments: &[&[u8]]) -> Vec<u8> {
    let mut arguments = arguments.iter();
    let mut message = Vec::new();
    for piece in template.split("{}") {
        message.extend_from_slice(piece.as_bytes());
        message.extend_from_slice(arguments.next().copied().unwrap_or_default());
    }
    message
}

/// `format!` for bytes: names need not be UTF-8.
macro_rules! text {
    ($template:expr $(, $argument:expr)* $(,)?) => {
        $crate::error::fill($template, &[$(AsRef::<[u8]>::as_ref(&$argument)),*])
    };
}

/// Returns a compile error at the current line.
macro_rules! bail {
    ($compiler:expr, $($message:tt)*) => {
        return Err($compiler.error(text!($($message)*)))
    };
}

/// Returns a compile error at the current line if the condition holds.
macro_rules! forbid {
    ($compiler:expr, $condition:expr, $($message:tt)*) => {
        if $condition {
            bail!($compiler, $($message)*);
        }
    };
}
