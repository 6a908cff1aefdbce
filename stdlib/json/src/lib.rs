//! PHP's JSON extension. Decoded objects start as records, so that rows of one layout share their keys.
//!
//! This crate sees objects only through the extension API, and knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_json::EXTENSION.function(b"json_encode").is_some());
//! ```

#![forbid(unsafe_code)]

mod decoder;
mod encoder;
mod error;
mod escape;
mod flags;
mod functions;
mod scan;
mod unescape;

howdah_ext_api::linked_extension!();
