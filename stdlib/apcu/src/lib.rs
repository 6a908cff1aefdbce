//! APCu: a cache of PHP values in memory that forked processes share.
//!
//! `segment` is the memory and its locks, and holds all the `unsafe` code. `table` lays entries out in it, and knows
//! nothing of PHP. This crate knows nothing of the server, which calls [`share`] before it forks.
//!
//! ```
//! howdah_stdlib_apcu::share(1 << 20).unwrap();
//! assert!(howdah_stdlib_apcu::EXTENSION.function(b"apcu_fetch").is_some());
//! ```

#![deny(unsafe_code)]

mod cache;
mod functions;
mod iterator;
#[allow(unsafe_code)]
mod segment;
mod table;

pub use cache::share;

howdah_ext_api::linked_extension!();
