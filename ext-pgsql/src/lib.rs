#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod connection;
#[allow(unsafe_code)]
mod libpq;
mod session;
mod statement;

howdah_ext_api::loadable_extension!();
