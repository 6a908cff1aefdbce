//! The ways in which a sort can compare two values.

use howdah_ext_api::linked::*;
use howdah_stdlib_strings::natural_order;

const SORT_NUMERIC: i64 = 1;
const SORT_STRING: i64 = 2;
const SORT_LOCALE_STRING: i64 = 5;
const SORT_NATURAL: i64 = 6;
pub(super) const SORT_FLAG_CASE: i64 = 8;

/// Its value is the factor on each comparison's result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Ascending = 1,
    Descending = -1,
}

pub(crate) enum Comparison {
    /// As `<=>` does.
    Regular,
    Numeric,
    Text,
    TextIgnoringCase,
    Natural,
    NaturalIgnoringCase,
    Callback(Callable),
}

impl Comparison {
    /// The comparison that `SORT_*` flags ask for. Unknown ones mean the regular one.
    pub(crate) fn of(flags: i64) -> Self {
        match (flags & !SORT_FLAG_CASE, flags & SORT_FLAG_CASE != 0) {
            (SORT_NUMERIC, _) => Self::Numeric,
            (SORT_STRING, false) => Self::Text,
            (SORT_STRING, true) => Self::TextIgnoringCase,
            (SORT_LOCALE_STRING, _) => Self::Text,
            (SORT_NATURAL, false) => Self::Natural,
            (SORT_NATURAL, true) => Self::NaturalIgnoringCase,
            _ => Self::Regular,
        }
    }

    /// -1, 0 or 1.
    pub(crate) fn compare(&self, cx: &mut Context, left: &Value, right: &Value) -> Result<i32> {
        let order: fn(&[u8], &[u8]) -> std::cmp::Ordering = match self {
            Self::Regular => return compare_regularly(cx, left, right),
            Self::Numeric => return Ok(Number::Float(left.to_float(cx)?).compare(Number::Float(right.to_float(cx)?))),
            Self::Callback(callback) => return call(cx, callback, left, right),
            Self::Text => <[u8]>::cmp,
            Self::TextIgnoringCase => {
                |left, right| left.iter().map(u8::to_ascii_lowercase).cmp(right.iter().map(u8::to_ascii_lowercase))
            }
            Self::Natural => |left, right| natural_order(left, right, |&byte| byte),
            Self::NaturalIgnoringCase => |left, right| natural_order(left, right, u8::to_ascii_uppercase),
        };
        Ok(order(&left.to_str(cx)?, &right.to_str(cx)?) as i32)
    }
}

pub(super) fn call(cx: &mut Context, callback: &Callable, left: &Value, right: &Value) -> Result<i32> {
    Ok(cx.call(callback, &[left.clone_element(), right.clone_element()])?.to_int(cx)?.signum() as i32)
}

/// Enum cases have no order, but equal ones must end up side by side for `array_unique`. They go after other values.
fn compare_regularly(cx: &mut Context, left: &Value, right: &Value) -> Result<i32> {
    let order = left.compare(right, cx)?;
    match right.unref().as_object() {
        Some(case) if order == 1 && cx.class_info(cx.class_of(case)).is_enum => {
            Ok(left.unref().as_object().map_or(-1, |other| other.id().cmp(&case.id()) as i32))
        }
        _ => Ok(order),
    }
}
