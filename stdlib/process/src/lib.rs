//! Child processes, signals, daemons, and PHP's `posix` and `pcntl` extensions.
//!
//! This crate knows nothing of the interpreter: the host gets itself ready for a `fork`, and says when signals may be
//! handed to a script. Each module that calls the C library keeps its `unsafe` to single calls.
//!
//! ```
//! assert!(howdah_stdlib_process::EXTENSION.function(b"proc_open").is_some());
//! ```

mod daemon;
mod errno;
mod mail;
mod pcntl;
mod posix;
mod proc_open;
mod shell;
mod signals;
mod spawn;

howdah_ext_api::linked_extension!();
