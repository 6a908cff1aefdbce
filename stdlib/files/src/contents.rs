//! Reading, writing and copying whole files.

use howdah_ext_api::linked::*;
use rustix::fs::{self, FileType, FlockOperation};

use crate::context::context_argument;
use crate::failure::{natural, refuse};
use crate::location::{Location, path_argument};
use crate::open::{Search, open};
use crate::stream::Handle;
use crate::stream_functions::seek_or_warn;

howdah_ext_api::declarations!("contents");

const USE_INCLUDE_PATH: i64 = 1;
const IGNORE_NEW_LINES: i64 = 2;
const SKIP_EMPTY_LINES: i64 = 4;
const NO_DEFAULT_CONTEXT: i64 = 16;
const LOCK_EX: i64 = 2;
const APPEND: i64 = 8;

fn open_handle(cx: &mut Context, name: &Str, mode: &str, search: impl Into<Search>) -> Result<Option<Handle>> {
    Ok(open(cx, name, mode.as_bytes(), search.into())?.map(Handle::from))
}

/// Opens a file for `file_put_contents`. One that is to be locked is emptied only once the lock is held.
fn open_for_writing(cx: &mut Context, name: &Str, flags: i64) -> Result<Option<Handle>> {
    let (appends, locks) = (flags & APPEND != 0, flags & LOCK_EX != 0);
    if locks && !appends && !matches!(Location::of(name), Location::Local(_)) {
        return refuse(cx, "Exclusive locks may only be set for regular files");
    }
    let mode = if appends {
        "ab"
    } else if locks {
        "cb"
    } else {
        "wb"
    };
    let Some(handle) = open_handle(cx, name, mode, flags & USE_INCLUDE_PATH != 0)? else { return Ok(None) };
    if locks {
        if handle.state().device.descriptor().is_none_or(|file| fs::flock(file, FlockOperation::LockExclusive).is_err())
        {
            return refuse(cx, "Exclusive locks are not supported for this stream");
        }
        if !appends {
            let _ = handle.state().device.truncate(0);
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
        context_argument(cx, 3, context)?;
        let Some(handle) = open_handle(cx, filename, "rb", use_include_path)? else { return Ok(None) };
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
        let source = data.as_resource().map(|_| Handle::argument(cx, 2, data)).transpose()?;
        context_argument(cx, 4, context)?;
        let Some(handle) = open_for_writing(cx, filename, flags)? else { return Ok(None) };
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
        Ok(contents.map(|contents| {
            let lines = contents.split_inclusive(|&byte| byte == b'\n').map(|line| match line {
                [text @ .., b'\r', b'\n'] | [text @ .., b'\n'] if flags & IGNORE_NEW_LINES != 0 => text,
                _ => line,
            });
            lines.filter(|line| !line.is_empty() || flags & SKIP_EMPTY_LINES == 0).collect()
        }))
    }

    fn readfile(cx: &mut Context, filename: &Str, use_include_path: bool, context: &Value) -> Result<Option<i64>> {
        context_argument(cx, 3, context)?;
        open_handle(cx, filename, "rb", use_include_path)?.map(|handle| handle.pass_through(cx)).transpose()
    }

    fn copy(cx: &mut Context, from: &Str, to: &Str, context: &Value) -> Result<bool> {
        let statuses = [fs::stat(path_argument(cx, 1, from)?).ok(), fs::stat(path_argument(cx, 2, to)?).ok()];
        context_argument(cx, 3, context)?;
        for (status, ordinal) in statuses.iter().zip(["first", "second"]) {
            let Some(status) = status else { break };
            if FileType::from_raw_mode(status.st_mode).is_dir() {
                return refuse(cx, cat!("The ", ordinal, " argument to copy() function cannot be a directory"));
            }
        }
        if matches!(statuses, [Some(from), Some(to)] if (from.st_dev, from.st_ino) == (to.st_dev, to.st_ino)) {
            return Ok(false);
        }
        let Some(source) = open_handle(cx, from, "rb", Search::WorkingDirectory)? else { return Ok(false) };
        let Some(target) = open_handle(cx, to, "wb", Search::WorkingDirectory)? else { return Ok(false) };
        Ok(source.copy_to(cx, &target, usize::MAX)?.is_some())
    }
}
