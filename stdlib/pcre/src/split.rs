//! Splitting at matches.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value};

use crate::cache;
use crate::captures::Style;

howdah_ext_api::declarations!("split");

const NO_EMPTY: i64 = 1;
const DELIMITER_CAPTURE: i64 = 2;
const OFFSET_CAPTURE: i64 = 4;

impl Functions for Natives {
    fn preg_split(cx: &mut Context, pattern: &Str, subject: &Str, limit: i64, flags: i64) -> Result<Option<Array>> {
        let Some(pattern) = cache::pattern(cx, pattern)? else { return Ok(None) };
        let style = Style(if flags & OFFSET_CAPTURE == 0 { 0 } else { Style::OFFSET_CAPTURE });
        let mut pieces = Array::with_capacity(7);
        let mut add = |range: Option<std::ops::Range<usize>>| {
            let is_wanted = flags & NO_EMPTY == 0 || range.as_ref().is_some_and(|range| !range.is_empty());
            if is_wanted {
                pieces.push(style.capture(subject, range));
            }
            is_wanted
        };
        let mut room = if matches!(limit, -1 | 0) { i64::MAX } else { limit };
        let (mut walk, mut start) = (pattern.matches(subject, 0), 0);
        while room > 1 {
            let found = match walk.next() {
                Ok(Some(found)) => found,
                Ok(None) => break,
                Err(failure) => return failure.record(cx),
            };
            room -= i64::from(add(Some(start..found.range().start)));
            if flags & DELIMITER_CAPTURE != 0 {
                for number in 1..found.len() {
                    add(found.group(number));
                }
            }
            start = found.range().end;
            cx.reserve(1, size_of::<Value>())?;
        }
        add(Some(start..subject.len()));
        Ok(Some(pieces))
    }
}
