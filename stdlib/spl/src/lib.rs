#![doc = include_str!("../README.md")]

mod array_object;
mod backing;
mod fixed_array;
mod heaps;
mod iterators;
mod list;
mod object_storage;
mod persistence;

howdah_ext_api::linked_extension!();
