//! The web side of PHP: the response's headers and cookies, the request's forms and uploads, and worker scripts.
//!
//! [`work`] runs a server's requests on a machine. Other library crates add to the response with [`add_header`] and
//! [`Cookie`]. This crate knows nothing of HTTP's framing, of FastCGI or of sockets.
//!
//! ```
//! assert!(howdah_stdlib_web::EXTENSION.function(b"setcookie").is_some());
//! ```
#![forbid(unsafe_code)]

mod cookies;
mod form;
mod gateway;
mod head;
mod headers;
mod input;
mod multipart;
mod overrides;
mod server;
mod uploads;

pub use cookies::Cookie;
pub use gateway::{absent_builtins, default_settings, work};
pub use head::{Existing, Head, add_header};

howdah_ext_api::linked_extension!();
