#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod functions;
mod handler;
mod headers;
mod id;
mod lifecycle;
mod options;
mod report;
mod rewriter;
mod serializer;
mod settings;
mod state;

pub use lifecycle::{end_request, start_request};
pub use settings::review as review_setting;

howdah_ext_api::linked_extension!();
