//! The web side of PHP: the response's headers and cookies.
//!
//! Other library crates add to the response with [`add_header`] and [`Cookie`]. This crate knows nothing of HTTP's
//! framing or of sockets.
//!
//! ```
//! assert!(howdah_stdlib_web::EXTENSION.function(b"setcookie").is_some());
//! ```
#![forbid(unsafe_code)]

mod cookies;
mod head;
mod headers;

pub use cookies::Cookie;
pub use head::{Existing, Head, add_header};

howdah_ext_api::linked_extension!();
