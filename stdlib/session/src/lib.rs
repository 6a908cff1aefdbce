//! PHP's sessions, and the URL rewriter that can carry a session's id.
//!
//! `lifecycle` is a session from start to end, `handler` where it is kept and `serializer` in what form. This crate
//! reaches the machine for settings, globals and output buffers, and knows nothing of the server.
//!
//! ```
//! assert!(howdah_stdlib_session::EXTENSION.function(b"session_start").is_some());
//! ```

#![forbid(unsafe_code)]

mod functions;
mod handler;
mod headers;
mod id;
mod lifecycle;
mod options;
mod report;
mod rewriter;
mod serializer;
mod settings;
mod state;

pub use lifecycle::{end_request, start_request};
pub use settings::review as review_setting;

howdah_ext_api::linked_extension!();
