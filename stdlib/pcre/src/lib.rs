#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod binding;
mod cache;
mod captures;
mod failure;
mod matching;
mod pattern;
mod quote;
mod replace;
mod split;
mod template;
mod version;

howdah_ext_api::linked_extension!();
