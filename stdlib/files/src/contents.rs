//! Reading, writing and copying whole files.

use howdah_ext_api::linked::*;

use crate::context::context_argument;
use crate::failure::{natural, refuse};
use crate::handle::{Handle, Locked, line_ending};
use crate::location::{check_path, split_url};
use crate::open::Opening;
use crate::status::{Inquiry, Links, status_of};
use crate::stream_functions::seek_or_warn;

howdah_ext_api::declarations!("contents");

const USE_INCLUDE_PATH: i64 = 1;
const IGNORE_NEW_LINES: i64 = 2;
const SKIP_EMPTY_LINES: i64 = 4;
const NO_DEFAULT_CONTEXT: i64 = 16;
const LOCK_EX: i64 = 2;
const APPEND: i64 = 8;

fn open_handle(
    cx: &mut Context,
    name: &Str,
    mode: &str,
    searches: bool,
    context: Option<&Resource>,
) -> Result<Option<Handle>> {
    let opening = Opening { search: searches.into(), context, ..Opening::new(name, mode.as_bytes()) };
    Ok(opening.open(cx)?.map(Handle::from))
}

/// The list that `file` makes of some text.
pub fn split_lines(contents: &[u8], ending: u8, flags: i64) -> Array {
    let lines = contents.split_inclusive(|&byte| byte == ending).map(|line| match line {
        [text @ .., b'\r', last] | [text @ .., last] if *last == ending && flags & IGNORE_NEW_LINES != 0 => text,
        _ => line,
    });
    lines.filter(|line| !line.is_empty() || flags & SKIP_EMPTY_LINES == 0).collect()
}

/// Whether `copy` may go ahead: neither end is a directory, and they are not one file.
fn can_copy(cx: &mut Context, from: &Str, to: &Str) -> Result<bool> {
    let mut identities = Vec::new();
    for (name, ordinal, is_quiet) in [(from, "first", false), (to, "second", true)] {
        let Some(status) = status_of(cx, name, Inquiry { links: Links::Follow, is_quiet })? else { return Ok(true) };
        if status.file_type().is_dir() {
            return refuse(cx, cat!("The ", ordinal, " argument to copy() function cannot be a directory"));
        }
        identities.push((status.dev, status.ino, Some(name).filter(|_| status.ino == 0)));
    }
    Ok(identities[0] != identities[1])
}

/// Opens a file for `file_put_contents`. One that is to be locked is emptied only once the lock is held.
fn open_for_writing(cx: &mut Context, name: &Str, flags: i64, context: Option<&Resource>) -> Result<Option<Handle>> {
    let (appends, locks) = (flags & APPEND != 0, flags & LOCK_EX != 0);
    if locks && !appends && split_url(name).is_some_and(|(scheme, _)| !scheme.eq_ignore_ascii_case(b"file")) {
        return refuse(cx, "Exclusive locks may only be set for regular files");
    }
    let mode = if appends {
        "ab"
    } else if locks {
        "cb"
    } else {
        "wb"
    };
    let Some(handle) = open_handle(cx, name, mode, flags & USE_INCLUDE_PATH != 0, context)? else { return Ok(None) };
    if locks {
        if !handle.can_lock(cx)? || handle.lock(cx, LOCK_EX)? != Locked::Yes {
            return refuse(cx, "Exclusive locks are not supported for this stream");
        }
        if !appends {
            handle.truncate(cx, 0)?;
        }
    }
    Ok(Some(handle))
}

fn write_whole(cx: &mut Context, handle: &Handle, bytes: &[u8]) -> Result<Option<usize>> {
    match handle.write(cx, bytes)? {
        Some(count) if count < bytes.len() => {
            refuse(cx, cat!("Only ", count, " of ", bytes.len(), " bytes written, possibly out of free disk space"))
        }
        outcome => Ok(outcome),
    }
}

impl Functions for Natives {
    fn file_get_contents(
        cx: &mut Context,
        filename: &Str,
        use_include_path: bool,
        context: &Value,
        offset: i64,
        length: Option<i64>,
    ) -> Result<Option<Str>> {
        let limit = length.map_or(Ok(usize::MAX), |length| natural(cx, 5, length))?;
        let context = context_argument(cx, 3, context)?;
        let Some(handle) = open_handle(cx, filename, "rb", use_include_path, context.as_ref())? else {
            return Ok(None);
        };
        if offset != 0 && !seek_or_warn(cx, &handle, offset)? {
            return Ok(None);
        }
        handle.read_all(cx, limit).map(Some)
    }

    fn file_put_contents(
        cx: &mut Context,
        filename: &Str,
        data: &Value,
        flags: i64,
        context: &Value,
    ) -> Result<Option<i64>> {
        let source = data
            .as_resource()
            .map(|_| Handle::of(data).ok_or_else(|| cx.resource_error(2, "stream", data)))
            .transpose()?;
        let context = context_argument(cx, 4, context)?;
        let Some(handle) = open_for_writing(cx, filename, flags, context.as_ref())? else { return Ok(None) };
        let written = match (source, data.view()) {
            (Some(source), _) => source.copy_to(cx, &handle, usize::MAX)?,
            (None, View::Array(parts)) => {
                let mut joined = StrBuf::new();
                for part in parts.values() {
                    joined.extend(&part.unref().to_str(cx)?);
                }
                write_whole(cx, &handle, &joined)?
            }
            (None, View::Object(object)) => match cx.object_to_string(object)? {
                Some(text) => write_whole(cx, &handle, &text)?,
                None => None,
            },
            (None, _) => {
                let text = data.to_str(cx)?;
                write_whole(cx, &handle, &text)?
            }
        };
        Ok(written.map(|count| count as i64))
    }

    fn file(cx: &mut Context, filename: &Str, flags: i64, context: &Value) -> Result<Option<Array>> {
        if flags & !(USE_INCLUDE_PATH | IGNORE_NEW_LINES | SKIP_EMPTY_LINES | NO_DEFAULT_CONTEXT) != 0 {
            return Err(cx.argument_error(2, "must be a valid flag value"));
        }
        let contents = Self::file_get_contents(cx, filename, flags & USE_INCLUDE_PATH != 0, context, 0, None)?;
        Ok(contents.map(|contents| split_lines(&contents, line_ending(cx, &contents), flags)))
    }

    fn readfile(cx: &mut Context, filename: &Str, use_include_path: bool, context: &Value) -> Result<Option<i64>> {
        let context = context_argument(cx, 3, context)?;
        open_handle(cx, filename, "rb", use_include_path, context.as_ref())?
            .map(|handle| handle.pass_through(cx))
            .transpose()
    }

    fn copy(cx: &mut Context, from: &Str, to: &Str, context: &Value) -> Result<bool> {
        check_path(cx, 1, from)?;
        check_path(cx, 2, to)?;
        let context = context_argument(cx, 3, context)?;
        if !can_copy(cx, from, to)? {
            return Ok(false);
        }
        let Some(source) = open_handle(cx, from, "rb", false, context.as_ref())? else { return Ok(false) };
        let Some(target) = open_handle(cx, to, "wb", false, context.as_ref())? else { return Ok(false) };
        Ok(source.copy_to(cx, &target, usize::MAX)?.is_some())
    }
}
