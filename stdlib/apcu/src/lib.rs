#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod cache;
mod functions;
mod iterator;
#[allow(unsafe_code)]
mod segment;
mod table;

pub use cache::share;

howdah_ext_api::linked_extension!();
