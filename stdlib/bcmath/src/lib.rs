//! PHP's `bcmath` extension: decimal numbers of any size, as strings and as `BcMath\Number` objects.
//!
//! Results are cut off at the scale that is asked for, never rounded. This crate knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_bcmath::EXTENSION.function(b"bcadd").is_some());
//! ```

#![forbid(unsafe_code)]

mod arguments;
mod decimal;
mod functions;
mod natural;
mod number;

howdah_ext_api::linked_extension!();
