#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod host_validation;
mod immutable;
mod reference;
mod rfc3986;
mod validation;
mod whatwg;

howdah_ext_api::linked_extension!();
