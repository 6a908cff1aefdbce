//! PHP's `zlib` extension: compressing strings, at once or piece by piece.
//!
//! This crate knows nothing of the interpreter. Its filters and gzip files are with the other streams.
//!
//! ```
//! assert!(howdah_stdlib_zlib::EXTENSION.function(b"gzencode").is_some());
//! ```
#![forbid(unsafe_code)]

mod incremental;
mod strings;

howdah_ext_api::linked_extension!();
