#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod dump;
mod member;
mod serial;
mod types;

pub use serial::{serialize, serialize_each, unserialize, unserialize_each};

howdah_ext_api::linked_extension!();
