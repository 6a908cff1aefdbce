//! PHP's string functions: those of `ext/standard` that need neither files nor a random source, and `ctype`.
//!
//! Strings are bytes, and letters are ASCII's. This crate knows nothing of the interpreter, of streams or of locales.
//! A function that would change nothing returns its argument, shared and not copied.
//!
//! ```
//! assert!(howdah_stdlib_strings::EXTENSION.function(b"str_replace").is_some());
//! ```

#![forbid(unsafe_code)]

mod byte_set;
mod bytes;
mod case;
mod compare;
mod ctype;
mod decimal;
mod find;
mod hebrew;
mod html;
mod locale;
mod number_format;
mod pack;
mod phonetic;
mod printf;
mod replace;
mod rewrite;
mod scan;
mod search;
mod similarity;
mod slashes;
mod split;
mod transfer_encoding;
mod translate;
mod trim;
mod url;
mod version;
mod window;
mod wrap;

pub use compare::natural_order;
pub use html::entities::{html4_character, html4_entity};
pub use url::parse::cut;
pub use url::percent::{decode_form, decode_raw, encode_raw};
pub use url::query::add_variable;

howdah_ext_api::linked_extension!();
