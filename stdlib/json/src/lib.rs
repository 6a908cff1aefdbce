#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod decoder;
mod encoder;
mod error;
mod escape;
mod flags;
mod functions;
mod scan;
mod unescape;

howdah_ext_api::linked_extension!();
