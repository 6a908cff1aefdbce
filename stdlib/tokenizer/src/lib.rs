//! PHP's tokenizer extension: the lexer of `howdah-syntax`, shown to scripts.
//!
//! This crate knows nothing of how source is split, only how a token looks as an array, an object or text.
//!
//! ```
//! assert!(howdah_stdlib_tokenizer::EXTENSION.function(b"token_get_all").is_some());
//! ```
#![forbid(unsafe_code)]

mod rendering;
mod tokens;

howdah_ext_api::linked_extension!();
