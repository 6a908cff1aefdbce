#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod algorithm;
mod blowfish_crypt;
mod context;
mod digest_crypt;
mod digests;
mod files;
mod hashers;
mod keyed;
mod passwords;
mod serialization;
mod standard;

howdah_ext_api::linked_extension!();
