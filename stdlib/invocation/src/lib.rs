//! How a program is started and configured: ini files, command-line options, and `phpinfo`.
//!
//! This crate knows nothing of the interpreter, or of which settings exist.
//!
//! ```
//! assert!(howdah_stdlib_invocation::EXTENSION.function(b"parse_ini_string").is_some());
//! ```
#![forbid(unsafe_code)]

mod ini;

howdah_ext_api::linked_extension!();
