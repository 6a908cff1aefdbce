//! PHP's `iconv` extension, whose encodings are the C library's and which refuses what is invalid.
//!
//! It shares its reading of the settings, and its naming of the response's encoding, with mbstring.
//! This crate knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_iconv::EXTENSION.function(b"iconv_strlen").is_some());
//! ```

#![forbid(unsafe_code)]

mod failure;
mod mime_decode;
mod mime_encode;
pub mod response;
mod settings;
mod strings;

pub use settings::{configured_encoding, review_setting};

howdah_ext_api::linked_extension!();
