//! `fopen` and the functions that work on what it returns.

use std::io::SeekFrom;
use std::os::fd::BorrowedFd;

use howdah_ext_api::linked::*;
use rustix::fs;

use crate::c_library;
use crate::context::context_argument;
use crate::device::Device;
use crate::failure::{natural, positive, refuse};
use crate::handle::{Handle, Locked};
use crate::location::path_string;
use crate::open::{Opening, Standard, register};
use crate::status::Status;
use crate::stream::{Origin, Stream};

howdah_ext_api::declarations!("handles");

/// A new stream resource, or false.
pub fn resource_or_false(cx: &mut Context, stream: Option<Stream>) -> Value {
    stream.map_or(Value::FALSE, |stream| register(cx, stream).into())
}

/// Closes the stream in a first argument, and gives its device.
fn close(cx: &mut Context, value: &Value) -> Result<Option<Device>> {
    let handle = Handle::argument(cx, 1, value)?;
    if handle.peek().refuses_closing || matches!(handle.peek().origin, Origin::Directory(_)) {
        return refuse(cx, cat!(value.to_int_silently(), " is not a valid stream resource"));
    }
    let device = handle.close(cx)?;
    if let Device::Standard(descriptor) = device {
        c_library::close_standard(descriptor);
    }
    Ok(Some(device))
}

fn synchronise(cx: &mut Context, stream: &Value, sync: fn(BorrowedFd<'_>) -> rustix::io::Result<()>) -> Result<bool> {
    let outcome = Handle::argument(cx, 1, stream)?.state().device.descriptor().map(sync);
    outcome.map_or_else(|| refuse(cx, "Can't fsync this stream!"), |outcome| Ok(outcome.is_ok()))
}

/// Takes or releases a lock. The operation comes with its position among the arguments.
pub fn lock(
    cx: &mut Context,
    handle: &Handle,
    (position, operation): (usize, i64),
    would_block: Option<&Ref>,
) -> Result<bool> {
    if operation & 3 == 0 {
        return Err(cx.argument_error(position, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN"));
    }
    let outcome = handle.lock(cx, operation)?;
    if let Some(variable) = would_block {
        cx.assign(variable, i64::from(outcome == Locked::WouldBlock).into())?;
    }
    Ok(outcome == Locked::Yes)
}

fn write_formatted(cx: &mut Context, stream: &Value, formatter: &str, arguments: &[Value]) -> Result<i64> {
    let handle = Handle::argument(cx, 1, stream)?;
    let text = cx.call_function(formatter, arguments)?.to_str(cx)?;
    handle.write(cx, &text)?;
    Ok(text.len() as i64)
}

fn standard_stream(cx: &mut Context, descriptor: usize) -> Result<Value> {
    Ok((&cx.request_state::<Standard>().streams[descriptor]).into())
}

impl Constants for Natives {
    fn stdin(cx: &mut Context) -> Result<Value> {
        standard_stream(cx, 0)
    }

    fn stdout(cx: &mut Context) -> Result<Value> {
        standard_stream(cx, 1)
    }

    fn stderr(cx: &mut Context) -> Result<Value> {
        standard_stream(cx, 2)
    }
}

impl Functions for Natives {
    fn fopen(cx: &mut Context, filename: &Str, mode: &Str, use_include_path: bool, context: &Value) -> Result<Value> {
        let context = context_argument(cx, 4, context)?;
        let opening =
            Opening { search: use_include_path.into(), context: context.as_ref(), ..Opening::new(filename, mode) };
        let stream = opening.open(cx)?;
        Ok(resource_or_false(cx, stream))
    }

    fn tmpfile(cx: &mut Context) -> Result<Value> {
        let file = tempfile::Builder::new().prefix("php").tempfile_in(crate::changes::temporary_directory(cx));
        let stream = file.ok().map(|file| {
            let (file, path) = file.into_parts();
            let mut stream =
                Stream::new(Device::File(file.into()), Origin::File, "r+b".into(), Some(path_string(&path)));
            stream.temporary = Some(path);
            stream
        });
        Ok(resource_or_false(cx, stream))
    }

    fn fclose(cx: &mut Context, stream: &Value) -> Result<bool> {
        Ok(close(cx, stream)?.is_some())
    }

    fn pclose(cx: &mut Context, handle: &Value) -> Result<i64> {
        let Some(Device::Process(pipe, mut child)) = close(cx, handle)? else { return Ok(0) };
        drop(pipe);
        Ok(child.wait())
    }

    #[inline(always)]
    fn feof(cx: &mut Context, stream: &Value) -> Result<bool> {
        Handle::argument(cx, 1, stream)?.is_at_end(cx)
    }

    fn fgetc(cx: &mut Context, stream: &Value) -> Result<Option<Str>> {
        Ok(Handle::argument(cx, 1, stream)?.read(cx, 1)?.filter(|byte| !byte.is_empty()))
    }

    fn fgets(cx: &mut Context, stream: &Value, length: Option<i64>) -> Result<Option<Str>> {
        let handle = Handle::argument(cx, 1, stream)?;
        let limit = length.map_or(Ok(usize::MAX), |length| positive(cx, 2, length))?;
        handle.read_line(cx, limit - 1)
    }

    fn fread(cx: &mut Context, stream: &Value, length: i64) -> Result<Option<Str>> {
        let handle = Handle::argument(cx, 1, stream)?;
        let limit = positive(cx, 2, length)?;
        handle.read(cx, limit)
    }

    #[inline(always)]
    fn fwrite(cx: &mut Context, stream: &Value, data: &Str, length: Option<i64>) -> Result<Option<i64>> {
        let length = length.map_or(data.len(), |length| length.clamp(0, data.len() as i64) as usize);
        Ok(Handle::argument(cx, 1, stream)?.write(cx, &data[..length])?.map(|count| count as i64))
    }

    fn fpassthru(cx: &mut Context, stream: &Value) -> Result<i64> {
        Handle::argument(cx, 1, stream)?.pass_through(cx)
    }

    fn fflush(cx: &mut Context, stream: &Value) -> Result<bool> {
        Handle::argument(cx, 1, stream)?.flush(cx)
    }

    fn fsync(cx: &mut Context, stream: &Value) -> Result<bool> {
        synchronise(cx, stream, |descriptor| fs::fsync(descriptor))
    }

    fn fdatasync(cx: &mut Context, stream: &Value) -> Result<bool> {
        synchronise(cx, stream, |descriptor| fs::fdatasync(descriptor))
    }

    fn fseek(cx: &mut Context, stream: &Value, offset: i64, whence: i64) -> Result<i64> {
        let handle = Handle::argument(cx, 1, stream)?;
        let target = match whence {
            0 if offset >= 0 => SeekFrom::Start(offset as u64),
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => return Ok(-1),
        };
        Ok(if handle.seek(cx, target)? { 0 } else { -1 })
    }

    #[inline(always)]
    fn ftell(cx: &mut Context, stream: &Value) -> Result<Option<i64>> {
        Ok(Handle::argument(cx, 1, stream)?.state().position.map(|position| position as i64))
    }

    #[inline(always)]
    fn rewind(cx: &mut Context, stream: &Value) -> Result<bool> {
        Handle::argument(cx, 1, stream)?.seek(cx, SeekFrom::Start(0))
    }

    fn ftruncate(cx: &mut Context, stream: &Value, size: i64) -> Result<bool> {
        let handle = Handle::argument(cx, 1, stream)?;
        let size = natural(cx, 2, size)?;
        if !handle.can_truncate(cx)? {
            return refuse(cx, "Can't truncate this stream!");
        }
        handle.truncate(cx, size)
    }

    fn flock(cx: &mut Context, stream: &Value, operation: i64, would_block: Option<&Ref>) -> Result<bool> {
        let handle = Handle::argument(cx, 1, stream)?;
        lock(cx, &handle, (2, operation), would_block)
    }

    fn fstat(cx: &mut Context, stream: &Value) -> Result<Option<Array>> {
        Ok(Handle::argument(cx, 1, stream)?.status(cx)?.map(Status::to_array))
    }

    fn fscanf(cx: &mut Context, stream: &Value, format: &Str, vars: &[Value]) -> Result<Value> {
        let handle = Handle::of(stream).ok_or_else(|| cx.resource_error(1, "File-Handle", stream))?;
        let line = handle.read_line(cx, usize::MAX)?;
        line.map_or(Ok(Value::FALSE), |line| {
            cx.call_function("sscanf", &[&[line.into(), format.into()], vars].concat())
        })
    }

    fn fprintf(cx: &mut Context, stream: &Value, format: &Str, values: &[Value]) -> Result<i64> {
        write_formatted(cx, stream, "sprintf", &[&[format.into()], values].concat())
    }

    fn vfprintf(cx: &mut Context, stream: &Value, format: &Str, values: &Array) -> Result<i64> {
        write_formatted(cx, stream, "vsprintf", &[format.into(), values.into()])
    }
}
