//! The data structures, iterators and exceptions of PHP's SPL.
//!
//! Each class keeps its contents in a native state, so that subclasses and dumps see no properties of the library's
//! own. This crate knows nothing of the interpreter or of files: `SplFileInfo` and its kin live beside the streams.
//!
//! ```
//! assert!(howdah_stdlib_spl::EXTENSION.state(b"SplPriorityQueue").is_some());
//! ```
#![forbid(unsafe_code)]

mod array_object;
mod backing;
mod fixed_array;
mod heaps;
mod iterators;
mod list;
mod object_storage;
mod persistence;

howdah_ext_api::linked_extension!();
