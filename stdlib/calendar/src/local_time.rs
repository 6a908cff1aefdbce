//! Dates in the system's time zone, which this extension follows rather than `date.timezone`.

use crate::calendar::Date;

fn blank() -> libc::tm {
    // SAFETY: each field is a number, or a pointer that may be null.
    unsafe { std::mem::zeroed() }
}

/// The Gregorian date at a Unix time, or else now.
pub fn date_at(time: Option<i64>) -> Option<Date> {
    let mut parts = blank();
    // SAFETY: `time` accepts null, and the other pointers are to locals.
    let is_known =
        unsafe { !libc::localtime_r(&time.unwrap_or_else(|| libc::time(std::ptr::null_mut())), &mut parts).is_null() };
    is_known.then(|| Date {
        year: i64::from(parts.tm_year) + 1900,
        month: (parts.tm_mon + 1).into(),
        day: parts.tm_mday.into(),
    })
}

/// The Unix time at which a day starts. It may lie past the end of its month.
pub fn midnight(year: i32, month: i32, day: i32) -> i64 {
    let mut parts = libc::tm { tm_year: year - 1900, tm_mon: month - 1, tm_mday: day, tm_isdst: -1, ..blank() };
    // SAFETY: the pointer is to a local.
    unsafe { libc::mktime(&mut parts) }
}
