//! What only the C library knows: DNS records, network interfaces, the system log, and how its locale writes things.
//!
//! This crate knows nothing of the interpreter. `c_library` holds all of its `unsafe` code.
//!
//! ```
//! assert!(howdah_stdlib_system::EXTENSION.function(b"dns_get_record").is_some());
//! ```
#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "bindings to the C library")]
mod c_library;
mod dns;
mod dns_message;
mod interfaces;
mod locale;
mod syslog;

howdah_ext_api::linked_extension!();
