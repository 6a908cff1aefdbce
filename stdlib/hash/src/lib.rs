//! PHP's message digests and checksums: the `hash` extension, with `md5`, `sha1`, `crc32` and password hashing.
//!
//! This crate knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_hash::EXTENSION.function(b"hash_hmac").is_some());
//! ```

#![forbid(unsafe_code)]

mod algorithm;
mod blowfish_crypt;
mod context;
mod digest_crypt;
mod digests;
mod files;
mod hashers;
mod keyed;
mod passwords;
mod serialization;
mod standard;

howdah_ext_api::linked_extension!();
