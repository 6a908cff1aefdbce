//! `stdClass`, the core interfaces and attributes, the functions that ask about classes and objects, and autoloading.
//!
//! This crate reads the machine's linked classes. It knows nothing of how they are linked or how code runs.
//!
//! ```
//! assert!(howdah_stdlib_classes::EXTENSION.function(b"method_exists").is_some());
//! ```

#![forbid(unsafe_code)]

mod autoload;
mod hierarchy;
mod members;
mod relatives;

howdah_ext_api::linked_extension!();
