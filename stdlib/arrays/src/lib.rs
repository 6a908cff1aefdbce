//! PHP's array functions, the sorts among them. Lists stay lists and records stay records wherever they can.
//!
//! This crate knows nothing of a script's variables, so `compact` and `extract` are not here.
//!
//! ```
//! assert!(howdah_stdlib_arrays::EXTENSION.function(b"array_map").is_some());
//! ```

#![forbid(unsafe_code)]

mod aggregates;
mod callbacks;
mod copying;
mod creation;
mod editing;
mod merging;
mod pointer;
mod range;
mod reshaping;
mod searching;
mod sets;
mod sorting;

howdah_ext_api::linked_extension!();
