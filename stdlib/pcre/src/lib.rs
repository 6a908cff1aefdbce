//! PHP's `preg_*` functions, on PCRE2 and its JIT.
//!
//! A pattern is compiled once in the life of a machine. This crate knows nothing of the interpreter, and only
//! `binding` knows C.
//!
//! ```
//! assert!(howdah_stdlib_pcre::EXTENSION.function(b"preg_match").is_some());
//! ```

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod binding;
mod cache;
mod captures;
mod failure;
mod matching;
mod pattern;
mod quote;
mod replace;
mod split;
mod template;
mod version;

howdah_ext_api::linked_extension!();
