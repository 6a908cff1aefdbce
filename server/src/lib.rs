#![doc = include_str!("../README.md")]

mod access_log;
mod body;
mod connection;
mod exchange;
mod fastcgi;
mod front;
#[cfg(fuzzing)]
pub mod fuzzing;
mod http;
mod listener;
mod manager;
mod metrics;
mod options;
mod outbox;
mod pool;
mod reply;
mod site;
mod static_file;
#[expect(unsafe_code, reason = "bindings to the C library")]
mod system;
mod variables;
mod worker;

use std::io::Write;

pub use front::run;
pub use options::{Limits, Options, Routing, StoredScripts};
pub use site::Entry;
pub use variables::Variables;
pub use worker::{Request, Worker};

/// Adds a line to the server's own log, which is standard error.
pub fn log(message: impl std::fmt::Display) {
    let time = access_log::Timestamp::now();
    // There is nowhere left to report a failure.
    _ = std::io::stderr().write_all(format!("[{time}] howdah: {message}\n").as_bytes());
}
