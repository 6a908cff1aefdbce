#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod data;
mod functions;
mod request;
mod runtime;

pub use data::Data;
pub use request::Request;
pub use runtime::{Builder, Outcome, Runtime};

/// Why PHP gave no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An exception that nothing caught. A syntax error is one, of the class `ParseError`.
    #[error("uncaught {class}: {message}")]
    Exception { class: String, message: String },
    /// A fatal error, such as passing the limit on memory or time.
    #[error("fatal error: {0}")]
    Fatal(String),
    /// The script called `exit`.
    #[error("the script exited")]
    Exit,
    /// The declaration of a Rust function is not that of one PHP function.
    #[error("cannot declare `{declaration}`: {problem}")]
    Declaration { declaration: String, problem: String },
}
