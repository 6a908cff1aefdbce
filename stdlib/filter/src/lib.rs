#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod addresses;
mod functions;
mod numbers;
mod options;
mod sanitize;

howdah_ext_api::linked_extension!();
