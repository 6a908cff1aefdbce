//! The API on which Howdah's standard library and extensions are written.
//!
//! It has two back ends. A crate that is linked into the host uses [`linked`], whose values are the host's own.
//! This crate knows nothing of the interpreter, which implements [`linked::Host`].

pub mod linked;
