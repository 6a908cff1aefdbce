//! PHP's `mbstring` and `iconv` functions: strings as characters in a named encoding.
//!
//! Everything works on UTF-8, which a valid UTF-8 string already is, at no cost. Unicode's other forms and Latin-1 are
//! converted here, and legacy encodings by the C library. This crate knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_mbstring::EXTENSION.function(b"mb_strlen").is_some());
//! ```

#![deny(unsafe_code)]

mod case;
mod codec;
mod convert;
#[allow(unsafe_code)]
pub mod converter;
mod encoding;
mod entities;
mod iconv;
mod search;
mod settings;
mod slice;
mod text;
mod width;

howdah_ext_api::linked_extension!();
