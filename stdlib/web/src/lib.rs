#![doc = include_str!("../README.md")]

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
#[cfg(fuzzing)]
pub use form::read_for_fuzzer;
pub use gateway::{absent_builtins, default_settings, work};
pub use head::{Existing, Head, add_header};

howdah_ext_api::linked_extension!();
