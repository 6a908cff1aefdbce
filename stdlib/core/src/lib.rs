#![doc = include_str!("../README.md")]

mod assertions;
mod callbacks;
mod caller;
mod closures;
mod constants;
mod errors;
mod exceptions;
mod fibers;
mod generators;
mod memory;
mod output;
mod platform;
mod request;
mod services;
mod settings;
mod weak;

pub use output::start_output_handler;

howdah_ext_api::linked_extension!();
