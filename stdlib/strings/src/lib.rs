#![doc = include_str!("../README.md")]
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
