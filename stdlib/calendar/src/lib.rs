//! PHP's calendar extension: Julian day numbers, four calendars, and the date of Easter.
//!
//! ```
//! assert!(howdah_stdlib_calendar::EXTENSION.function(b"gregoriantojd").is_some());
//! ```

mod calendar;
mod conversions;
mod easter;
mod jewish;
mod local_time;
mod names;

howdah_ext_api::linked_extension!();
