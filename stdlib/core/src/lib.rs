//! The part of PHP's library that works on the machine itself: exceptions, closures, generators, fibers, weak references,
//! error handlers, output buffers, settings, and the caller's variables and arguments.
//!
//! It may inspect frames and call into the `Vm`, but knows nothing of how bytecode is run.
//!
//! ```
//! assert!(howdah_stdlib_core::EXTENSION.function(b"Exception::getMessage").is_some());
//! ```
#![forbid(unsafe_code)]

mod assertions;
mod callbacks;
mod caller;
mod closures;
mod constants;
mod errors;
mod exceptions;
mod fibers;
mod generators;
mod memory;
mod output;
mod platform;
mod request;
mod services;
mod settings;
mod weak;

pub use output::start_output_handler;

howdah_ext_api::linked_extension!();
