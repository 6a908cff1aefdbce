//! Streams with their wrappers, filters and sockets; files, directories, paths and the process's environment; and
//! SPL's file classes.
//!
//! A stream is a resource over a descriptor, a block of memory, the script's output, a directory, or a driver that may
//! run PHP code. This crate knows nothing of the interpreter. Its public part serves other crates that make streams.
//!
//! ```
//! assert!(howdah_stdlib_files::EXTENSION.function(b"fopen").is_some());
//! ```
#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "bindings to the C library")]
pub mod c_library;
mod canonical;
mod changes;
mod contents;
pub mod context;
mod csv;
pub mod device;
mod directories;
pub mod driver;
pub mod failure;
mod filter;
mod gzip_files;
pub mod handle;
pub mod handles;
mod include;
pub mod location;
pub mod open;
mod paths;
pub mod process;
pub mod socket;
mod spl;
pub mod status;
pub mod stream;
mod stream_functions;
pub mod web_input;
pub mod wrapper;

pub use include::SOURCE_WRAPPERS;

howdah_ext_api::linked_extension!();
