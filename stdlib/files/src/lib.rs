//! Streams, files, directories, paths and the process's environment; and SPL's file classes.
//!
//! A stream is a resource over a descriptor, a block of memory, the script's output or a directory. This crate knows
//! nothing of the interpreter, of sockets or of filters.
//!
//! ```
//! assert!(howdah_stdlib_files::EXTENSION.function(b"fopen").is_some());
//! ```
#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "bindings to the C library")]
mod c_library;
mod changes;
mod contents;
mod context;
mod csv;
mod data_url;
mod device;
mod directories;
mod failure;
mod handles;
mod location;
mod open;
mod paths;
mod process;
mod spl;
mod status;
mod stream;
mod stream_functions;

howdah_ext_api::linked_extension!();
