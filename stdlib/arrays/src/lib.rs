#![doc = include_str!("../README.md")]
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
