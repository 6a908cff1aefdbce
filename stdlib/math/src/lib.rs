//! PHP's math functions and random numbers. Seeded sequences are the same as PHP's.
//!
//! This crate knows nothing of the interpreter, and leaves the formatting of numbers to the string functions.
//!
//! ```
//! assert!(howdah_stdlib_math::EXTENSION.function(b"mt_rand").is_some());
//! ```

#![deny(unsafe_code)]

mod arithmetic;
mod bases;
mod random;
mod rounding;
mod transcendental;

howdah_ext_api::linked_extension!();
