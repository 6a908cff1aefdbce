#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod adding;
mod archive;
mod extraction;
#[allow(unsafe_code)]
mod libzip;
mod state;

howdah_ext_api::loadable_extension!();
