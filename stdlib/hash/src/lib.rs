//! PHP's message digests and checksums: the `hash` extension, with `md5`, `sha1`, `crc32` and password hashing.
//!
//! This crate knows nothing of the interpreter. It reaches files only from PHP, through `fopen`.
//!
//! ```
//! assert!(howdah_stdlib_hash::EXTENSION.function(b"hash_hmac").is_some());
//! ```

#![forbid(unsafe_code)]

mod algorithm;
mod checksums;
mod context;
mod digests;
mod keyed;
mod passwords;
mod standard;

howdah_ext_api::linked_extension!();
