#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]

mod arithmetic;
mod bases;
mod random;
mod rounding;
mod transcendental;

howdah_ext_api::linked_extension!();
