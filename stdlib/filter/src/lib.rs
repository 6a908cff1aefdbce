//! PHP's `filter` extension: validating and sanitising values.
//!
//! This crate knows nothing of the interpreter or of a request's input.
//!
//! ```
//! assert!(howdah_stdlib_filter::EXTENSION.function(b"filter_var").is_some());
//! ```

#![forbid(unsafe_code)]

mod addresses;
mod functions;
mod numbers;
mod options;
mod sanitize;

howdah_ext_api::linked_extension!();
