#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod case;
mod codec;
mod convert;
mod detect;
mod encoding;
mod entities;
mod http;
mod ini;
mod kana;
mod language;
mod mail;
mod mime;
mod regex;
mod script;
mod search;
mod settings;
mod slice;
mod text;
mod variables;
mod width;

pub use ini::{is_reviewed, review_setting, start_request};
pub use script::decode_script;

howdah_ext_api::linked_extension!();
