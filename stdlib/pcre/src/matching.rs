//! Testing for a match, and collecting matches.

use howdah_ext_api::linked::{Array, Context, Ref, Result, Str, Value, cat};

use crate::binding::Placement;
use crate::cache;
use crate::captures::Style;
use crate::failure::Failure;
use crate::pattern::Pattern;

howdah_ext_api::declarations!("matching");

/// The bits of the flags that choose an order.
const ORDER_MASK: i64 = 0xff;
const SET_ORDER: i64 = 2;
const GREP_INVERT: i64 = 1;

impl Functions for Natives {
    fn preg_match(
        cx: &mut Context,
        pattern: &Str,
        subject: &Str,
        matches: Option<&Ref>,
        flags: i64,
        offset: i64,
    ) -> Result<Option<i64>> {
        let Some(pattern) = cache::pattern(cx, pattern)? else { return Ok(None) };
        let start = check_arguments(cx, subject, offset, flags & ORDER_MASK == 0)?;
        let outcome = pattern.regex.find(subject, start, Placement::Anywhere);
        if let Some(matches) = matches {
            let captures = outcome.ok().flatten().map(|found| pattern.captures(subject, found, Style(flags)));
            cx.assign(matches, captures.unwrap_or_default().into())?;
        }
        outcome.map_or_else(|failure| failure.record(cx), |found| Ok(Some(found.is_some().into())))
    }

    fn preg_match_all(
        cx: &mut Context,
        pattern: &Str,
        subject: &Str,
        matches: Option<&Ref>,
        flags: i64,
        offset: i64,
    ) -> Result<Option<i64>> {
        let Some(pattern) = cache::pattern(cx, pattern)? else { return Ok(None) };
        let start = check_arguments(cx, subject, offset, flags & ORDER_MASK <= SET_ORDER)?;
        let is_by_group = matches.is_some() && flags & ORDER_MASK != SET_ORDER && start <= subject.len();
        let mut columns = vec![Array::new(); if is_by_group { pattern.regex.group_count() } else { 0 }];
        let (mut rows, mut marks) = (Array::new(), Array::new());
        let (mut walk, mut count, style) = (pattern.matches(subject, start), 0, Style(flags));
        let outcome = loop {
            let found = match walk.next() {
                Ok(Some(found)) => found,
                end => break end.map(|_| count),
            };
            if is_by_group {
                columns
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(column, number)| column.push(style.capture(subject, found.group(number))));
                pattern.regex.mark(found).into_iter().for_each(|mark| marks.set(count, mark));
            } else if matches.is_some() {
                rows.push(pattern.captures(subject, found, style));
            }
            cx.reserve(1, size_of::<Value>())?;
            count += 1;
        };
        if let Some(matches) = matches {
            cx.assign(matches, if is_by_group { by_group(&pattern, columns, marks) } else { rows }.into())?;
        }
        outcome.map_or_else(|failure| failure.record(cx), |count| Ok(Some(count)))
    }

    fn preg_grep(cx: &mut Context, pattern: &Str, array: &Array, flags: i64) -> Result<Option<Array>> {
        let Some(pattern) = cache::pattern(cx, pattern)? else { return Ok(None) };
        let mut kept = Array::new();
        for (key, value) in array {
            match pattern.regex.find(&value.to_str(cx)?, 0, Placement::Anywhere) {
                Ok(found) if found.is_some() == (flags & GREP_INVERT == 0) => kept.set(key, value),
                Ok(_) => {}
                Err(failure) => return Failure::record::<()>(failure, cx).map(|_| Some(kept)),
            }
        }
        Ok(Some(kept))
    }
}

/// Gives the position to search from, which may be past the end.
#[inline]
fn check_arguments(cx: &mut Context, subject: &[u8], offset: i64, are_flags_valid: bool) -> Result<usize> {
    match offset {
        i64::MIN => Err(cx.argument_error(5, cat!("must be greater than ", i64::MIN))),
        _ if !are_flags_valid => Err(cx.argument_error(4, "must be a PREG_* constant")),
        0.. => Ok(offset as usize),
        _ => Ok(subject.len().saturating_sub(offset.unsigned_abs() as usize)),
    }
}

fn by_group(pattern: &Pattern, mut columns: Vec<Array>, marks: Array) -> Array {
    let mut table = pattern.groups.array(columns.len(), |_| true, |number| std::mem::take(&mut columns[number]).into());
    if !marks.is_empty() {
        table.set("MARK", marks);
    }
    table
}
