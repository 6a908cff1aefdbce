//! The `stream_*` functions that work on any stream.

use std::io::SeekFrom;

use howdah_ext_api::linked::*;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};

use crate::device::Device;
use crate::driver::Adjustment;
use crate::failure::{natural, positive, reason, refuse};
use crate::handle::{Cast, Handle};
use crate::location::split_url;
use crate::socket::Socket;
use crate::stream::{DEFAULT_CHUNK_SIZE, Origin, Stream};
use crate::wrapper::{Registry, Served};

howdah_ext_api::declarations!("stream_functions");

/// Moves to an offset, or warns.
pub fn seek_or_warn(cx: &mut Context, handle: &Handle, offset: i64) -> Result<bool> {
    let target = u64::try_from(offset).map_or(SeekFrom::End(offset), SeekFrom::Start);
    Ok(handle.seek(cx, target)? || refuse(cx, cat!("Failed to seek to position ", offset, " in the stream"))?)
}

/// The name of the wrapper that opened a stream, if one did.
fn wrapper_label(stream: &Stream) -> Option<&'static str> {
    let is_plain = matches!(stream.origin, Origin::File | Origin::Directory(_));
    stream.wrapper.as_ref().map(|wrapper| wrapper.label()).or(is_plain.then_some("plainfile"))
}

/// Changes how a stream behaves, and says whether it can.
fn adjust(cx: &mut Context, stream: &Value, adjustment: Adjustment) -> Result<bool> {
    let handle = Handle::argument(cx, 1, stream)?;
    if let Some(driver) = handle.driver() {
        return driver.adjust(cx, adjustment);
    }
    let stream = &mut *handle.state();
    match (adjustment, &mut stream.device) {
        (Adjustment::Blocking(blocks), device) => return Ok(set_blocking(device, blocks)),
        (Adjustment::ReadBuffer(size), _) => stream.reads_ahead = size != 0,
        (Adjustment::Timeout { seconds, microseconds }, Device::Socket(socket)) => {
            socket.set_timeout(seconds as f64 + microseconds as f64 / 1e6);
        }
        // As in PHP, only a socket can time out, and there is no write buffer to size.
        (Adjustment::Timeout { .. } | Adjustment::WriteBuffer(_), _) => return Ok(false),
    }
    Ok(true)
}

fn set_blocking(device: &mut Device, blocks: bool) -> bool {
    if let Device::Socket(socket) = device {
        socket.blocks = blocks;
    }
    device.descriptor().is_none_or(|descriptor| {
        let change = |flags| if blocks { flags - OFlags::NONBLOCK } else { flags | OFlags::NONBLOCK };
        fcntl_getfl(descriptor).and_then(|flags| fcntl_setfl(descriptor, change(flags))).is_ok()
    })
}

fn metadata(stream: &Stream) -> Array {
    let mut entries = stream.details.clone();
    if let Device::Socket(Socket { tls: Some(tls), .. }) = &stream.device {
        tls.agreement.as_ref().inspect(|&agreement| entries.set("crypto", agreement));
    }
    if !matches!(stream.origin, Origin::Temp | Origin::Data) {
        let flags = stream.device.descriptor().and_then(|descriptor| fcntl_getfl(descriptor).ok());
        entries.set("timed_out", matches!(&stream.device, Device::Socket(socket) if socket.has_timed_out));
        entries.set("blocked", !flags.is_some_and(|flags| flags.contains(OFlags::NONBLOCK)));
        entries.set("eof", stream.is_at_end());
    }
    if let Some(data) = &stream.wrapper_data {
        entries.set("wrapper_data", data.clone());
    }
    if let Some(label) = wrapper_label(stream) {
        entries.set("wrapper_type", label);
    }
    entries.set("stream_type", stream.origin.type_name());
    entries.set("mode", &stream.mode);
    entries.set("unread_bytes", stream.unread().len() as i64);
    entries.set("seekable", stream.is_seekable);
    if let Some(uri) = &stream.uri {
        entries.set("uri", uri);
    }
    entries
}

/// One element of an array given to `stream_select`.
struct Watch {
    /// Which of the three arrays it is in.
    set: usize,
    key: Value,
    resource: Value,
    /// The stream that has the descriptor.
    handle: Handle,
    has_buffered_input: bool,
}

fn watches(cx: &mut Context, sets: [&Ref; 3]) -> Result<Vec<Watch>> {
    let mut watches = Vec::new();
    for (set, variable) in sets.into_iter().enumerate() {
        for (key, element) in &variable.get().into_array().unwrap_or_default() {
            let resource = element.clone_unref();
            let handle = Handle::argument(cx, set + 1, &resource)?;
            let has_buffered_input = set == 0 && !handle.peek().unread().is_empty();
            if let Some(handle) = handle.require_descriptor(cx, Cast::Select)? {
                watches.push(Watch { set, key: key.to_value(), resource, handle, has_buffered_input });
            }
        }
    }
    Ok(watches)
}

/// Which of the streams are ready. Those with buffered input are, and then no others are asked.
fn wait_for(watches: &[Watch], timeout: Option<Timespec>) -> rustix::io::Result<Vec<bool>> {
    let streams: Vec<_> = watches.iter().map(|watch| (watch.set, watch.handle.peek())).collect();
    let buffered: Vec<_> = watches.iter().map(|watch| watch.has_buffered_input).collect();
    if buffered.contains(&true) {
        return Ok(buffered);
    }
    let interests = [PollFlags::IN | PollFlags::HUP | PollFlags::ERR, PollFlags::OUT | PollFlags::ERR, PollFlags::PRI];
    let requests = streams.iter().filter_map(|(set, stream)| Some((stream.device.descriptor()?, interests[*set])));
    let mut requests: Vec<_> =
        requests.map(|(descriptor, interest)| PollFd::from_borrowed_fd(descriptor, interest)).collect();
    poll(&mut requests, timeout.as_ref())?;
    Ok(requests
        .iter()
        .zip(watches)
        .map(|(request, watch)| request.revents().intersects(interests[watch.set]))
        .collect())
}

fn select_timeout(cx: &mut Context, seconds: Option<i64>, microseconds: i64) -> Result<Option<Timespec>> {
    let Some(seconds) = seconds else {
        return match microseconds {
            0 => Ok(None),
            _ => Err(cx.argument_error(5, "must be null when argument #4 ($seconds) is null")),
        };
    };
    natural(cx, 4, seconds)?;
    natural(cx, 5, microseconds)?;
    Ok(Some(Timespec {
        tv_sec: seconds.saturating_add(microseconds / 1_000_000),
        tv_nsec: microseconds % 1_000_000 * 1000,
    }))
}

impl Functions for Natives {
    fn stream_get_contents(cx: &mut Context, stream: &Value, length: Option<i64>, offset: i64) -> Result<Option<Str>> {
        let handle = Handle::argument(cx, 1, stream)?;
        if length.is_some_and(|length| length < -1) {
            return Err(cx.argument_error(2, "must be greater than or equal to -1"));
        }
        let needs_seek = offset >= 0 && handle.state().position.unwrap_or(0) != offset as u64;
        if needs_seek && !seek_or_warn(cx, &handle, offset)? {
            return Ok(None);
        }
        handle.read_all(cx, length.unwrap_or(-1) as usize).map(Some)
    }

    fn stream_get_line(cx: &mut Context, stream: &Value, length: i64, ending: &Str) -> Result<Option<Str>> {
        let handle = Handle::argument(cx, 1, stream)?;
        let limit = natural(cx, 2, length)?;
        handle.read_record(cx, ending, if limit == 0 { DEFAULT_CHUNK_SIZE } else { limit })
    }

    fn stream_copy_to_stream(
        cx: &mut Context,
        from: &Value,
        to: &Value,
        length: Option<i64>,
        offset: i64,
    ) -> Result<Option<i64>> {
        let (from, to) = (Handle::argument(cx, 1, from)?, Handle::argument(cx, 2, to)?);
        if offset > 0 && !seek_or_warn(cx, &from, offset)? {
            return Ok(None);
        }
        Ok(from.copy_to(cx, &to, length.unwrap_or(-1) as usize)?.map(|count| count as i64))
    }

    fn stream_get_meta_data(cx: &mut Context, stream: &Value) -> Result<Array> {
        Ok(metadata(&Handle::argument(cx, 1, stream)?.state()))
    }

    fn stream_isatty(cx: &mut Context, stream: &Value) -> Result<bool> {
        let handle = Handle::argument(cx, 1, stream)?;
        Ok(handle.state().device.descriptor().is_some_and(|descriptor| std::io::IsTerminal::is_terminal(&descriptor)))
    }

    fn stream_is_local(cx: &mut Context, stream: &Value) -> Result<bool> {
        if stream.as_resource().is_some() {
            let handle = Handle::argument(cx, 1, stream)?;
            let stream = handle.peek();
            return Ok(stream
                .wrapper
                .as_ref()
                .map_or(wrapper_label(&stream).is_some(), |wrapper| !wrapper.is_remote()));
        }
        Ok(split_url(&stream.to_str(cx)?).is_none_or(|(scheme, target)| {
            match cx.request_state::<Registry>().find(scheme) {
                Served::By(wrapper) => !wrapper.is_remote(),
                Served::Natively => matches!(target, [] | [b'/', ..]) || target.starts_with(b"localhost/"),
                Served::No => true,
            }
        }))
    }

    fn stream_supports_lock(cx: &mut Context, stream: &Value) -> Result<bool> {
        Handle::argument(cx, 1, stream)?.can_lock(cx)
    }

    fn stream_set_blocking(cx: &mut Context, stream: &Value, enable: bool) -> Result<bool> {
        adjust(cx, stream, Adjustment::Blocking(enable))
    }

    fn stream_set_chunk_size(cx: &mut Context, stream: &Value, size: i64) -> Result<i64> {
        let handle = Handle::argument(cx, 1, stream)?;
        if size > i32::MAX.into() {
            return Err(cx.argument_error(2, "is too large"));
        }
        let size = positive(cx, 2, size)?;
        Ok(std::mem::replace(&mut handle.state().chunk_size, size) as i64)
    }

    fn stream_set_read_buffer(cx: &mut Context, stream: &Value, size: i64) -> Result<i64> {
        Ok(if adjust(cx, stream, Adjustment::ReadBuffer(size))? { 0 } else { -1 })
    }

    fn stream_set_write_buffer(cx: &mut Context, stream: &Value, size: i64) -> Result<i64> {
        Ok(if adjust(cx, stream, Adjustment::WriteBuffer(size))? { 0 } else { -1 })
    }

    fn stream_set_timeout(cx: &mut Context, stream: &Value, seconds: i64, microseconds: i64) -> Result<bool> {
        let seconds = seconds.saturating_add(microseconds / 1_000_000);
        adjust(cx, stream, Adjustment::Timeout { seconds, microseconds: microseconds % 1_000_000 })
    }

    fn stream_select(
        cx: &mut Context,
        read: &Ref,
        write: &Ref,
        except: &Ref,
        seconds: Option<i64>,
        microseconds: Option<i64>,
    ) -> Result<Option<i64>> {
        let sets = [read, write, except];
        let watches = watches(cx, sets)?;
        if watches.is_empty() {
            return Err(cx.error("ValueError", "No stream arrays were passed"));
        }
        let timeout = select_timeout(cx, seconds, microseconds.unwrap_or(0))?;
        cx.flush_output();
        let readiness = match wait_for(&watches, timeout) {
            Ok(readiness) => readiness,
            Err(error) => {
                return refuse(cx, cat!("Unable to select [", error.raw_os_error(), "]: ", reason(&error.into())));
            }
        };
        let mut ready = [Array::new(), Array::new(), Array::new()];
        for (watch, _) in watches.iter().zip(readiness).filter(|(_, is_ready)| *is_ready) {
            Key::of(&watch.key).inspect(|key| ready[watch.set].set(*key, watch.resource.clone()));
        }
        let count = ready.iter().map(Array::len).sum::<usize>();
        for (variable, streams) in sets.into_iter().zip(ready).filter(|(variable, _)| !variable.get().is_null()) {
            variable.set(streams);
        }
        Ok(Some(count as i64))
    }
}
