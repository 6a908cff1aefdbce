//! `MessageFormatter`. ICU offers named arguments to C++ alone, so patterns are read and filled in here, and ICU
//! formats the numbers and dates and knows the plurals.

mod extract;
mod fill;
pub(crate) mod formatter;
mod pattern;

use std::ffi::CString;

use self::pattern::Part;
use crate::icu::{DateFormat, NumberFormat, Owned, PluralRules, SkeletonFormat};

/// A pattern that has been read.
pub(crate) struct Message {
    locale: CString,
    source: String,
    parts: Vec<Part>,
}

/// How an argument is shown.
enum Format {
    Plain,
    Number {
        format: Owned<NumberFormat>,
        is_integer: bool,
    },
    Skeleton(Owned<SkeletonFormat>),
    Date(Owned<DateFormat>),
    /// In rising order.
    Choice(Vec<(Limit, Vec<Part>)>),
    Plural {
        rules: Owned<PluralRules>,
        offset: f64,
        cases: Cases,
    },
    Select(Cases),
}

/// Where a choice starts.
#[derive(Clone, Copy)]
struct Limit {
    number: f64,
    is_exclusive: bool,
}

/// Each keyword, or `=` and a number, with its message. One is `other`.
type Cases = Vec<(String, Vec<Part>)>;
