#![doc = include_str!("../README.md")]

#[expect(unsafe_code, reason = "bindings to the C library")]
pub mod c_library;
mod canonical;
mod changes;
mod contents;
pub mod context;
mod csv;
pub mod device;
mod directories;
pub mod driver;
pub mod failure;
mod filter;
mod gzip_files;
pub mod handle;
pub mod handles;
mod include;
pub mod location;
pub mod open;
mod paths;
pub mod process;
pub mod socket;
mod spl;
pub mod status;
pub mod stream;
mod stream_functions;
pub mod web_input;
pub mod wrapper;

pub use include::SOURCE_WRAPPERS;

howdah_ext_api::linked_extension!();
