//! PHP Data Objects: `PDO` and `PDOStatement` over the traits in [`driver`], the driver for SQLite, and the way in
//! for the drivers of extensions.
//!
//! Only the driver's own module knows a database's API. This crate knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_pdo::EXTENSION.function(b"pdo_drivers").is_some());
//! ```

#![forbid(unsafe_code)]

mod attributes;
pub mod driver;
mod error;
mod fetch;
mod handle;
mod lazy_row;
mod service;
mod sqlite;
mod statement;

howdah_ext_api::linked_extension!();
