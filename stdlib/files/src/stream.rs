//! The stream resource: a device behind a read buffer.

use std::cell::{self, RefCell};
use std::io::{self, SeekFrom};
use std::rc::Rc;

use howdah_ext_api::linked::*;
use rustix::io::Errno;

use crate::device::Device;
use crate::failure::reason;

/// How much a stream reads at a time, unless a script says otherwise.
pub const DEFAULT_CHUNK_SIZE: usize = 8192;
/// The most that one system call reads, so that the memory limit is checked as a result grows.
const LARGEST_READ: usize = 1 << 20;

/// How a stream was opened, which decides what `stream_get_meta_data` says and how eagerly it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Descriptor,
    Process,
    Memory,
    Temp,
    Input,
    Output,
    Data,
    Directory,
}

/// The state of a `stream` resource.
pub struct Stream {
    pub device: Device,
    pub origin: Origin,
    pub mode: Str,
    pub uri: Option<Str>,
    /// Entries that the wrapper puts first in the stream's metadata.
    pub details: Array,
    pub context: Option<Resource>,
    pub chunk_size: usize,
    /// Whether `fread` may take more from the device than it was asked for.
    pub reads_ahead: bool,
    /// Where the script is, which is behind the device by the unread bytes. `None` if the device cannot seek.
    pub position: Option<u64>,
    /// The name of a `tmpfile`, which goes with the stream.
    pub temporary: Option<tempfile::TempPath>,
    buffer: Vec<u8>,
    consumed: usize,
    is_exhausted: bool,
}

impl ResourceType for Stream {
    const NAME: &'static str = "stream";
}

impl Stream {
    pub fn new(mut device: Device, origin: Origin, mode: Str, uri: Option<Str>) -> Self {
        Self {
            position: device.seek(SeekFrom::Current(0)).ok(),
            device,
            origin,
            mode,
            uri,
            details: Array::new(),
            context: None,
            chunk_size: DEFAULT_CHUNK_SIZE,
            reads_ahead: !matches!(origin, Origin::Memory | Origin::Temp | Origin::Data),
            temporary: None,
            buffer: Vec::new(),
            consumed: 0,
            is_exhausted: false,
        }
    }

    /// What has been read from the device but not by the script.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.consumed..]
    }

    pub fn is_at_end(&self) -> bool {
        self.is_exhausted && self.unread().is_empty()
    }

    pub fn can_truncate(&self) -> bool {
        !matches!(self.origin, Origin::Output | Origin::Input | Origin::Directory)
    }

    fn advance(&mut self, count: usize) {
        self.position = self.position.map(|position| position + count as u64);
    }

    /// Gives `count` unread bytes, and then passes over `skipped` more.
    fn take(&mut self, count: usize, skipped: usize) -> Str {
        let bytes = Str::new(&self.unread()[..count]);
        self.consumed += count + skipped;
        self.advance(count + skipped);
        bytes
    }

    /// Reads up to `size` more bytes into the buffer, and says how many came.
    fn fill(&mut self, size: usize) -> io::Result<usize> {
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        let start = self.buffer.len();
        self.buffer.resize(start + size, 0);
        let outcome = self.device.read(&mut self.buffer[start..]);
        self.buffer.truncate(start + outcome.as_ref().map_or(0, |count| *count));
        match &outcome {
            // These wrappers read through another stream, which has already met its end when it comes up short.
            Ok(count) if matches!(self.origin, Origin::Temp | Origin::Data) => self.is_exhausted = *count < size,
            Ok(count) => self.is_exhausted = *count == 0,
            Err(error) if is_transient(error) => return Ok(0),
            Err(error) => self.is_exhausted = Errno::from_io_error(error) != Some(Errno::BADF),
        }
        outcome
    }

    /// Moves to an offset, and says whether that was possible.
    pub fn seek(&mut self, target: SeekFrom) -> bool {
        let target = match (target, self.position) {
            (SeekFrom::Current(offset), Some(position)) => position.checked_add_signed(offset).map(SeekFrom::Start),
            _ => Some(target),
        };
        let Some(position) = target.and_then(|target| self.device.seek(target).ok()) else { return false };
        self.buffer.clear();
        (self.consumed, self.position, self.is_exhausted) = (0, Some(position), false);
        true
    }

    /// Writes as much as the device takes. An error after some progress is left for the next write to find.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.mode.starts_with(b"a") && matches!(self.origin, Origin::Memory | Origin::Temp) {
            self.seek(SeekFrom::End(0));
        } else if !self.unread().is_empty() {
            self.seek(SeekFrom::Current(0));
        }
        let mut written = 0;
        while written < bytes.len() {
            match self.device.write(&bytes[written..]) {
                Ok(count) if count > 0 => written += count,
                Err(error) if written == 0 && !is_transient(&error) => return Err(error),
                _ => break,
            }
        }
        self.advance(written);
        Ok(written)
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

/// Raises PHP's notice for a system call that failed.
#[cold]
fn report(cx: &mut Context, operation: &str, size: usize, error: &io::Error) -> Result {
    let Some(code) = error.raw_os_error() else { return Ok(()) };
    cx.report(Level::NOTICE, cat!(operation, " of ", size, " bytes failed with errno=", code, " ", reason(error)))
}

/// A stream as builtins use it. No borrow of the state is held while a diagnostic runs a script's handler.
pub struct Handle(Rc<RefCell<Stream>>);

impl From<Stream> for Handle {
    fn from(stream: Stream) -> Self {
        Self(Rc::new(RefCell::new(stream)))
    }
}

impl Handle {
    pub fn of(value: &Value) -> Option<Self> {
        value.as_resource()?.get().map(Self)
    }

    /// The stream in an argument, or PHP's `TypeError`.
    pub fn argument(cx: &mut Context, position: usize, value: &Value) -> Result<Self> {
        Self::of(value).ok_or_else(|| match value.as_resource() {
            Some(_) => cx.argument_exception("TypeError", position, "must be an open stream resource"),
            None => cx.argument_type_error(position, "resource", value),
        })
    }

    pub fn state(&self) -> cell::RefMut<'_, Stream> {
        self.0.borrow_mut()
    }

    pub fn peek(&self) -> cell::Ref<'_, Stream> {
        self.0.borrow()
    }

    /// Keeps the script's output in order with a stream that may share its destination, or wait for an answer to it.
    pub fn flush_output_first(&self, cx: &mut Context) {
        let stream = self.peek();
        if stream.origin == Origin::Descriptor || (stream.position.is_none() && stream.origin != Origin::Output) {
            cx.flush_output();
        }
    }

    /// Buffers up to `wanted` more bytes. Gives how much came, or `None` after an error.
    fn fill(&self, cx: &mut Context, wanted: usize) -> Result<Option<usize>> {
        let (buffered, chunk_size) = (self.peek().unread().len(), self.peek().chunk_size);
        let size = wanted.min(LARGEST_READ);
        cx.reserve(buffered, 1)?;
        self.flush_output_first(cx);
        let outcome = self.state().fill(size);
        outcome.map(Some).or_else(|error| report(cx, "Read", chunk_size, &error).map(|()| None))
    }

    /// Reads as `fread` does: a file until it has `limit` bytes, a pipe only once.
    pub fn read(&self, cx: &mut Context, limit: usize) -> Result<Option<Str>> {
        let is_patient = !matches!(self.state().origin, Origin::Descriptor | Origin::Process);
        let (chunk_size, reads_ahead) = (self.peek().chunk_size, self.peek().reads_ahead);
        loop {
            let buffered = self.state().unread().len();
            if buffered >= limit || (buffered > 0 && !is_patient) {
                break;
            }
            // The limit may be far above what there is to read, so requests grow only as data comes.
            let wanted = (limit - buffered).min(chunk_size.max(buffered * 2));
            match self.fill(cx, if reads_ahead { wanted.max(chunk_size) } else { wanted })? {
                None if buffered == 0 => return Ok(None),
                None | Some(0) => break,
                Some(_) => {}
            }
        }
        Ok(Some(self.take_up_to(limit)))
    }

    /// Reads until the end or the limit.
    pub fn read_all(&self, cx: &mut Context, limit: usize) -> Result<Str> {
        let size = self.state().device.size().unwrap_or(0);
        let expected = size.saturating_sub(self.state().position.unwrap_or(0)) as usize;
        loop {
            let buffered = self.state().unread().len();
            let wanted = expected.min(limit).saturating_sub(buffered).max(self.peek().chunk_size);
            if buffered >= limit || self.fill(cx, wanted)?.unwrap_or(0) == 0 {
                return Ok(self.take_up_to(limit));
            }
        }
    }

    fn take_up_to(&self, limit: usize) -> Str {
        let mut stream = self.state();
        let count = stream.unread().len().min(limit);
        stream.take(count, 0)
    }

    /// Buffers until `ending` turns up within the first `limit` bytes, and gives its offset.
    fn find(&self, cx: &mut Context, ending: &[u8], limit: usize) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let stream = self.peek();
            let window = &stream.unread()[..stream.unread().len().min(limit)];
            let fresh = window.get(searched..).unwrap_or_default();
            let found = match ending {
                [] => None,
                [byte] => memchr::memchr(*byte, fresh),
                _ => memchr::memmem::find(fresh, ending),
            };
            if found.is_some() || window.len() == limit {
                return Ok(found.map(|offset| searched + offset));
            }
            searched = window.len().saturating_sub(ending.len().saturating_sub(1));
            let chunk_size = stream.chunk_size;
            drop(stream);
            if self.fill(cx, chunk_size)?.unwrap_or(0) == 0 {
                return Ok(None);
            }
        }
    }

    /// The next line with its line feed, cut short at `limit` bytes.
    pub fn read_line(&self, cx: &mut Context, limit: usize) -> Result<Option<Str>> {
        let length = self.find(cx, b"\n", limit)?.map_or(limit, |offset| offset + 1);
        Ok(Some(self.take_up_to(length)).filter(|line| !line.is_empty()))
    }

    /// The bytes before the next `ending`, which is consumed. A record that may yet grow stays in the buffer.
    pub fn read_record(&self, cx: &mut Context, ending: &[u8], limit: usize) -> Result<Option<Str>> {
        let found = self.find(cx, ending, limit)?;
        let mut stream = self.state();
        let buffered = stream.unread().len();
        Ok(match found {
            Some(length) => Some(stream.take(length, ending.len())),
            None if buffered == 0 || (buffered < limit && !stream.is_exhausted) => None,
            None => Some(stream.take(buffered.min(limit), 0)),
        })
    }

    /// Gives how many bytes were written, or `None` after an error.
    pub fn write(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<usize>> {
        self.flush_output_first(cx);
        let mut stream = self.state();
        match stream.device {
            _ if bytes.is_empty() => return Ok(Some(0)),
            Device::Output => {
                drop(stream);
                return cx.echo(bytes).map(|()| Some(bytes.len()));
            }
            Device::Memory(_) if stream.origin == Origin::Data => {
                drop(stream);
                return cx.report(Level::NOTICE, "Stream is not writable").map(|()| None);
            }
            Device::Memory(_) if stream.origin == Origin::Memory => {
                let end = (stream.position.unwrap_or(0) as usize).saturating_add(bytes.len());
                drop(stream);
                cx.reserve(end, 1)?;
                stream = self.state();
            }
            _ => {}
        }
        let outcome = stream.write(bytes);
        drop(stream);
        outcome.map(Some).or_else(|error| report(cx, "Write", bytes.len(), &error).map(|()| None))
    }

    /// Moves to an offset. A pipe can only go forwards, by reading.
    pub fn seek(&self, cx: &mut Context, target: SeekFrom) -> Result<bool> {
        if self.state().position.is_some() {
            return Ok(self.state().seek(target));
        }
        match target {
            SeekFrom::Current(offset @ 1..) => Ok(self.read_all(cx, offset as usize)?.len() == offset as usize),
            _ => cx.warn("Stream does not support seeking").map(|()| false),
        }
    }

    /// Copies up to `limit` bytes to another stream. Gives how many, or `None` after an error.
    pub fn copy_to(&self, cx: &mut Context, target: &Self, limit: usize) -> Result<Option<usize>> {
        let mut copied = 0;
        while copied < limit {
            let Some(chunk) = self.read(cx, (limit - copied).min(LARGEST_READ))? else { return Ok(None) };
            if chunk.is_empty() {
                break;
            }
            if target.write(cx, &chunk)? != Some(chunk.len()) {
                return Ok(None);
            }
            copied += chunk.len();
        }
        Ok(Some(copied))
    }

    /// Prints the rest of the stream, and gives its length, or -1 after an error.
    pub fn pass_through(&self, cx: &mut Context) -> Result<i64> {
        let output = Stream::new(Device::Output, Origin::Output, Str::empty(), None).into();
        Ok(self.copy_to(cx, &output, usize::MAX)?.map_or(-1, |count| count as i64))
    }
}
