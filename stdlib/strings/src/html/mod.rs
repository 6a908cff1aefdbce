//! Escaping, unescaping and stripping HTML.

pub(crate) mod charset;
mod doctype;
pub(crate) mod entities;
pub(crate) mod escape;
pub(crate) mod strip_tags;
pub(crate) mod unescape;
