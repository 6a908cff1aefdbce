//! PHP's variable handling: type tests and casts, `var_dump` and its kin, and `serialize`.
//!
//! This crate sees objects only through the extension API, and knows nothing of how classes are linked.
//!
//! ```
//! assert!(howdah_stdlib_variables::EXTENSION.function(b"var_dump").is_some());
//! ```

#![forbid(unsafe_code)]

mod dump;
mod member;
mod serial;
mod types;

pub use serial::{serialize, serialize_each, unserialize, unserialize_each};

howdah_ext_api::linked_extension!();
