#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod failure;
mod mime_decode;
mod mime_encode;
pub mod response;
mod settings;
mod strings;

pub use settings::{configured_encoding, review_setting};

howdah_ext_api::linked_extension!();
