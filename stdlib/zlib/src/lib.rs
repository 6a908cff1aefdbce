//! PHP's `zlib` extension: compressing strings, at once or piece by piece.
//!
//! This crate knows nothing of the interpreter. Its filters and gzip files are with the other streams.
//!
//! ```
//! assert!(howdah_stdlib_zlib::EXTENSION.function(b"gzencode").is_some());
//! ```
#![forbid(unsafe_code)]

mod incremental;
mod output;
mod strings;

pub use output::{review_setting, start_request};

howdah_ext_api::linked_extension!();
