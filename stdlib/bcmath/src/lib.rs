#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod arguments;
mod decimal;
mod functions;
mod natural;
mod number;

howdah_ext_api::linked_extension!();
