#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod attributes;
pub mod driver;
mod error;
mod fetch;
mod handle;
mod lazy_row;
mod service;
mod sqlite;
mod statement;

howdah_ext_api::linked_extension!();
