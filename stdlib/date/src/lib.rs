//! Clocks, dates, intervals and time zones.
//!
//! The calendar is proleptic Gregorian over the whole range of a 64-bit timestamp, and overflows as PHP's does. Only
//! the rules of named zones come from elsewhere: the system's database, read through `jiff`. This crate knows nothing
//! of the interpreter or of locales.
//!
//! ```
//! assert!(howdah_stdlib_date::EXTENSION.function(b"strtotime").is_some());
//! ```
#![forbid(unsafe_code)]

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
