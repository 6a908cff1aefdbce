#![doc = include_str!("../README.md")]

mod calendar;
mod clock;
mod date_interval;
mod date_period;
mod date_time;
mod date_time_zone;
mod format;
mod functions;
mod interval;
mod moment;
mod objects;
mod parse;
mod relative;
mod strftime;
mod sun;
mod zone;

pub use zone::review_setting;

howdah_ext_api::linked_extension!();
