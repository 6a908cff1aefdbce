#![doc = include_str!("../README.md")]

#[expect(unsafe_code, reason = "bindings to the C library")]
mod c_library;
mod dns;
mod dns_message;
mod interfaces;
mod locale;
mod syslog;

howdah_ext_api::linked_extension!();
