//! What one declaration file asks of Rust.

use crate::SourceFile;
use crate::signature::Signature;

/// The native parts of one file.
pub(crate) struct Module<'a> {
    pub file: &'a SourceFile,
    pub functions: Vec<Function>,
    pub constants: Vec<Constant>,
    pub states: Vec<State>,
    pub services: Vec<Service>,
}

/// A class that is offered to other extensions, as `#[Service('kind', 'name')]` says.
pub(crate) struct Service {
    pub kind: String,
    pub name: String,
    pub class: String,
    pub line: u32,
}

/// A native function, method or property hook.
pub(crate) struct Function {
    /// The name under which the host looks it up.
    pub key: String,
    pub line: u32,
    pub signature: Signature,
    /// Whether the host passes a `$this`.
    pub has_this: bool,
    /// Marked `#[Pure]` or `#[Frameless]`.
    pub is_frameless: bool,
    /// The C function that is its body, if Rust has none.
    pub c_symbol: Option<String>,
    pub body: Body,
    /// The key of the function whose body this one reuses.
    pub alias: Option<String>,
}

/// The trait method that a thunk calls.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Body {
    pub trait_name: String,
    pub method: String,
    pub receiver: Option<Receiver>,
}

/// How a body sees `$this`, or a static one its class.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Receiver {
    Object,
    /// With the Rust type of its native state.
    State(String),
    /// The Rust type of the class's state.
    Class(String),
}

/// A constant that is declared as `UNKNOWN`.
pub(crate) struct Constant {
    pub key: String,
    pub line: u32,
    pub method: String,
}

/// The Rust type that lives in each instance of a class.
pub(crate) struct State {
    pub class: String,
    pub line: u32,
    pub rust_type: String,
}
