//! `fopen` and the functions that work on what it returns.

use std::ffi::OsStr;
use std::io::SeekFrom;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Stdio};

use howdah_ext_api::linked::*;
use rustix::fs::{self, FlockOperation};
use rustix::io::Errno;

use crate::c_library;
use crate::context::context_argument;
use crate::device::{Command, Device};
use crate::failure::{checked, natural, positive, refuse};
use crate::location::{check_path, path_string};
use crate::open::{Standard, open, register};
use crate::status::{describe_memory, describe_status};
use crate::stream::{Handle, Origin, Stream};

howdah_ext_api::declarations!("handles");

const LOCK_NB: i64 = 4;

/// A new stream resource, or false.
pub fn resource_or_false(cx: &mut Context, stream: Option<Stream>) -> Value {
    stream.map_or(Value::FALSE, |stream| register(cx, stream).into())
}

/// Closes a stream resource, and gives its device.
fn close(cx: &mut Context, value: &Value) -> Result<Device> {
    let handle = Handle::argument(cx, 1, value)?;
    handle.flush_output_first(cx);
    value.as_resource().inspect(|resource| resource.close());
    let device = std::mem::replace(&mut handle.state().device, Device::Output);
    if let Device::Standard(descriptor) = device {
        c_library::close_standard(descriptor);
    }
    Ok(device)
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
    let operation = match (operation & 3, operation & LOCK_NB != 0) {
        (1, false) => FlockOperation::LockShared,
        (1, true) => FlockOperation::NonBlockingLockShared,
        (2, false) => FlockOperation::LockExclusive,
        (2, true) => FlockOperation::NonBlockingLockExclusive,
        (3, _) => FlockOperation::Unlock,
        _ => return Err(cx.argument_error(position, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN")),
    };
    cx.flush_output();
    let outcome = handle.state().device.descriptor().map(|descriptor| fs::flock(descriptor, operation));
    if let Some(variable) = would_block {
        cx.assign(variable, i64::from(outcome == Some(Err(Errno::WOULDBLOCK))).into())?;
    }
    Ok(outcome == Some(Ok(())))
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
        let mut stream = open(cx, filename, mode, use_include_path.into())?;
        if let Some(stream) = &mut stream {
            stream.context = context;
        }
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

    fn popen(cx: &mut Context, command: &Str, mode: &Str) -> Result<Value> {
        check_path(cx, 1, command)?;
        let mut shell = process::Command::new("/bin/sh");
        match mode.as_bytes() {
            b"r" | b"rb" | b"re" => shell.stdout(Stdio::piped()),
            b"w" | b"wb" | b"we" => shell.stdin(Stdio::piped()),
            _ => return Err(cx.argument_error(2, r#"must be one of "r", "rb", "w", or "wb""#)),
        };
        cx.flush_output();
        let child = checked(cx, &cat!(command, ",", mode), shell.arg("-c").arg(OsStr::from_bytes(command)).spawn())?;
        let stream = child.and_then(|mut child| {
            let pipe = child.stdout.take().map(OwnedFd::from).or_else(|| child.stdin.take().map(OwnedFd::from))?;
            Some(Stream::new(Device::Process(pipe, Command(child)), Origin::Process, mode.clone(), None))
        });
        Ok(resource_or_false(cx, stream))
    }

    fn fclose(cx: &mut Context, stream: &Value) -> Result<bool> {
        if Handle::of(stream).is_some_and(|handle| handle.state().origin == Origin::Directory) {
            return refuse(cx, cat!(stream.to_int_silently(), " is not a valid stream resource"));
        }
        close(cx, stream).map(|_| true)
    }

    fn pclose(cx: &mut Context, handle: &Value) -> Result<i64> {
        let Device::Process(pipe, mut command) = close(cx, handle)? else { return Ok(0) };
        drop(pipe);
        Ok(command.0.wait().map_or(-1, |status| status.code().unwrap_or(status.into_raw())).into())
    }

    fn feof(cx: &mut Context, stream: &Value) -> Result<bool> {
        Ok(Handle::argument(cx, 1, stream)?.state().is_at_end())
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

    fn fwrite(cx: &mut Context, stream: &Value, data: &Str, length: Option<i64>) -> Result<Option<i64>> {
        let length = length.map_or(data.len(), |length| length.clamp(0, data.len() as i64) as usize);
        Ok(Handle::argument(cx, 1, stream)?.write(cx, &data[..length])?.map(|count| count as i64))
    }

    fn fpassthru(cx: &mut Context, stream: &Value) -> Result<i64> {
        Handle::argument(cx, 1, stream)?.pass_through(cx)
    }

    fn fflush(cx: &mut Context, stream: &Value) -> Result<bool> {
        // Writes go straight to the device, so only the argument can be wrong.
        Handle::argument(cx, 1, stream).map(|_| true)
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

    fn ftell(cx: &mut Context, stream: &Value) -> Result<Option<i64>> {
        Ok(Handle::argument(cx, 1, stream)?.state().position.map(|position| position as i64))
    }

    fn rewind(cx: &mut Context, stream: &Value) -> Result<bool> {
        Handle::argument(cx, 1, stream)?.seek(cx, SeekFrom::Start(0))
    }

    fn ftruncate(cx: &mut Context, stream: &Value, size: i64) -> Result<bool> {
        let handle = Handle::argument(cx, 1, stream)?;
        let size = natural(cx, 2, size)?;
        if !handle.peek().can_truncate() {
            return refuse(cx, "Can't truncate this stream!");
        }
        if matches!(handle.state().device, Device::Memory(_)) {
            cx.reserve(size, 1)?;
        }
        Ok(handle.state().device.truncate(size).is_ok())
    }

    fn flock(cx: &mut Context, stream: &Value, operation: i64, would_block: Option<&Ref>) -> Result<bool> {
        let handle = Handle::argument(cx, 1, stream)?;
        lock(cx, &handle, (2, operation), would_block)
    }

    fn fstat(cx: &mut Context, stream: &Value) -> Result<Option<Array>> {
        Ok(match &Handle::argument(cx, 1, stream)?.state().device {
            Device::Memory(memory) => Some(describe_memory(memory)),
            device => device.descriptor().and_then(|descriptor| fs::fstat(descriptor).ok()).map(describe_status),
        })
    }

    fn fscanf(cx: &mut Context, stream: &Value, format: &Str, vars: &[Value]) -> Result<Value> {
        let line = Handle::argument(cx, 1, stream)?.read_line(cx, usize::MAX)?;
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
