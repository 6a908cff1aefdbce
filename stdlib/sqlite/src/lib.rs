//! SQLite for scripts: the `sqlite3` extension, and the safe [`binding`] that it shares with PDO's driver.
//!
//! This crate knows nothing of PDO, of the interpreter or of the bytecode repo.
//!
//! ```
//! assert!(howdah_stdlib_sqlite::binding::version().starts_with(b"3."));
//! ```

#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "bindings to the C library")]
pub mod binding;
pub mod blob_stream;
mod database;
mod prepared;

howdah_ext_api::linked_extension!();
