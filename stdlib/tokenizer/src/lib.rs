#![doc = include_str!("../README.md")]

mod rendering;
mod tokens;

howdah_ext_api::linked_extension!();
