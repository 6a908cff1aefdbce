#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "bindings to the C library")]
pub mod binding;
pub mod blob_stream;
mod database;
mod prepared;

howdah_ext_api::linked_extension!();
