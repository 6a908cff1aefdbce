#![doc = include_str!("../README.md")]

mod ini;

howdah_ext_api::linked_extension!();
