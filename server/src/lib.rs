//! Howdah's web server: HTTP and FastCGI in front of a pool of worker processes.
//!
//! The *front* is one thread that owns every client connection and the static files. It puts each whole request on a
//! queue that all workers share, and holds what they answer until the client has taken it. This crate knows which files
//! are PHP scripts, but nothing of how they run: [`run`] returns in each new process with its [`Worker`].
//!
//! ```no_run
//! use howdah_server::{Options, run};
//!
//! let options = || Ok(Options { http: Some("127.0.0.1:8000".into()), ..Options::new(".".into()) });
//! if let Some(mut worker) = run(options).unwrap() {
//!     while let Some(request) = worker.accept() {
//!         worker.start_response(200, None);
//!         worker.write(request.variables().get("REQUEST_URI").unwrap_or_default());
//!         worker.finish_response();
//!     }
//! }
//! ```
#![deny(unsafe_code)]

mod access_log;
mod body;
mod connection;
mod exchange;
mod fastcgi;
mod front;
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
