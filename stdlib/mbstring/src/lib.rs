//! PHP's `mbstring` extension: strings as characters in a named encoding.
//!
//! Valid UTF-8 is worked on where it lies. Other encodings go through code points, and the legacy ones through tables
//! that are built on first use. This crate knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_mbstring::EXTENSION.function(b"mb_strlen").is_some());
//! ```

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
