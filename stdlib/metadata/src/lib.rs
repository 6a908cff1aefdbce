//! What files and clients say of themselves: an image's size and IPTC tags, a page's meta tags, and a browser's
//! capabilities.
//!
//! This crate reads headers only. It decodes no image, and knows nothing of the interpreter.
//!
//! ```
//! assert!(howdah_stdlib_metadata::EXTENSION.function(b"getimagesize").is_some());
//! ```
#![forbid(unsafe_code)]

mod browser;
mod image;
mod iptc;
mod meta_tags;

howdah_ext_api::linked_extension!();
