//! PHP's `uri` extension: URIs as RFC 3986 defines them, and URLs as the WHATWG's standard does.
//!
//! The `fluent-uri` and `url` crates do the parsing. This crate knows nothing of the interpreter or of networks.
//!
//! ```
//! assert!(howdah_stdlib_uri::EXTENSION.function(b"Uri\\WhatWg\\Url::parse").is_some());
//! ```

#![forbid(unsafe_code)]

mod host_validation;
mod immutable;
mod reference;
mod rfc3986;
mod validation;
mod whatwg;

howdah_ext_api::linked_extension!();
