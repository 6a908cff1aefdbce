#![doc = include_str!("../README.md")]

mod parser;

pub use parser::{Parser, Resolver};

/// One line that says something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item<'a> {
    /// `[name]`.
    Section(Vec<u8>),
    /// `name = value` or `name[offset] = value`. Words for true have become `1`, and those for false and null nothing.
    Setting { name: &'a [u8], offset: Option<Vec<u8>>, value: Vec<u8>, form: Form },
}

/// How a value was written, for readers that give it a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A word for true or false.
    Switch,
    Null,
    /// One word as it stands, or an operator's result. It may be a number.
    Bare,
    Text,
}

/// Something that a value refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name<'a> {
    /// A bare word, which stands for itself unless it is a constant.
    Constant(&'a [u8]),
    /// `${name}`: an earlier setting, or else an environment variable.
    Variable(&'a [u8]),
}

/// Where reading stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("syntax error, unexpected {unexpected}")]
pub struct SyntaxError {
    pub unexpected: String,
    pub line: usize,
}
