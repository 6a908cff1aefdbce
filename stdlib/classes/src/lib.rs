#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod autoload;
mod hierarchy;
mod members;
mod relatives;

howdah_ext_api::linked_extension!();
