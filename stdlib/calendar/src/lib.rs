#![doc = include_str!("../README.md")]

mod calendar;
mod conversions;
mod easter;
mod jewish;
mod local_time;
mod names;

howdah_ext_api::linked_extension!();
