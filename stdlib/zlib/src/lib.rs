#![doc = include_str!("../README.md")]

mod incremental;
mod output;
mod strings;

pub use output::{review_setting, start_request};

howdah_ext_api::linked_extension!();
