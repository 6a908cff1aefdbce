#![doc = include_str!("../README.md")]

mod browser;
mod image;
mod iptc;
mod meta_tags;

howdah_ext_api::linked_extension!();
