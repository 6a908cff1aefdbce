//! Why a source was refused.

use std::fmt;

/// The first error in a source, worded as PHP words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: ErrorKind,
    /// Bytes, since it may quote the source.
    pub message: Vec<u8>,
    pub line: u32,
}

/// How PHP reports a [`SyntaxError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// It throws a `ParseError`.
    Parse,
    /// It throws a `CompileError`.
    Compile,
    /// It ends the request. Only a compiler finds such errors.
    Fatal,
}

impl SyntaxError {
    pub(crate) fn parse(message: impl Into<Vec<u8>>, line: u32) -> Box<Self> {
        Box::new(Self { kind: ErrorKind::Parse, message: message.into(), line })
    }

    pub(crate) fn compile(message: impl Into<Vec<u8>>, line: u32) -> Box<Self> {
        Box::new(Self { kind: ErrorKind::Compile, message: message.into(), line })
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", String::from_utf8_lossy(&self.message), self.line)
    }
}

impl std::error::Error for SyntaxError {}

/// The error is boxed so that a successful result fits in registers.
pub(crate) type Result<T> = std::result::Result<T, Box<SyntaxError>>;
