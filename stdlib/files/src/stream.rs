//! The state of a stream resource: a device behind filters and a read buffer.

use std::io::{self, BufRead, SeekFrom};
use std::mem;
use std::ops::Range;
use std::rc::Rc;

use howdah_ext_api::linked::*;
use rustix::io::Errno;

use crate::device::{Device, Memory};
use crate::driver::Driver;
use crate::filter::Chains;
use crate::handle::Handle;
use crate::wrapper::Wrapper;

/// How much a stream reads at a time, unless a script says otherwise.
pub const DEFAULT_CHUNK_SIZE: usize = 8192;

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
    /// This and the rest come with the name of the stream's type.
    Directory(&'static str),
    Socket(&'static str),
    Other(&'static str),
}

impl Origin {
    pub fn type_name(self) -> &'static str {
        match self {
            Self::File | Self::Descriptor | Self::Process => "STDIO",
            Self::Memory => "MEMORY",
            Self::Temp => "TEMP",
            Self::Input => "Input",
            Self::Output => "Output",
            Self::Data => "RFC2397",
            Self::Directory(name) | Self::Socket(name) | Self::Other(name) => name,
        }
    }
}

/// The state of a `stream` resource.
pub struct Stream {
    pub device: Device,
    pub origin: Origin,
    pub mode: Str,
    pub uri: Option<Str>,
    /// `None` for a plain file, and for what no wrapper opened.
    pub wrapper: Option<Rc<dyn Wrapper>>,
    pub wrapper_data: Option<Value>,
    pub(crate) filters: Chains,
    /// Entries that the wrapper puts first in the stream's metadata.
    pub details: Array,
    pub context: Option<Resource>,
    pub chunk_size: usize,
    /// Whether `fread` may take more from the device than it was asked for.
    pub reads_ahead: bool,
    /// Where the script is, which is behind the device by the unread bytes. A pipe has no position.
    pub position: Option<u64>,
    pub is_seekable: bool,
    /// The name of a `tmpfile`, which goes with the stream.
    pub temporary: Option<tempfile::TempPath>,
    /// Whether it is a connection that is kept for later use.
    pub(crate) is_persistent: bool,
    /// The byte that ends a line, once that is known.
    pub(crate) line_ending: Option<u8>,
    pub(crate) is_exhausted: bool,
    pub(crate) has_unflushed_writes: bool,
    /// A filter is running, or the stream is already on its way out.
    pub(crate) refuses_closing: bool,
    /// It never shrinks, so that no read has to clear its room first.
    buffer: Vec<u8>,
    consumed: usize,
    filled: usize,
    _charge: heap::Charge,
}

impl ResourceType for Stream {
    const NAME: &'static str = "stream";

    fn name(&self) -> &'static str {
        if self.is_persistent { "persistent stream" } else { Self::NAME }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if !self.refuses_closing && (self.driver().is_some() || !self.filters.is_empty() || self.is_secured()) {
            let mut orphan = mem::replace(self, Self::output());
            orphan.refuses_closing = true;
            Errand::new(|cx| Handle::from(orphan).close(cx).map(drop)).schedule();
        }
    }
}

impl Stream {
    #[inline(always)]
    pub fn new(mut device: Device, origin: Origin, mode: Str, uri: Option<Str>) -> Self {
        let position = match device {
            Device::Driver(_) | Device::Socket(_) => Some(0),
            _ => device.seek(SeekFrom::Current(0)).ok(),
        };
        Self {
            is_seekable: position.is_some() && !matches!(device, Device::Socket(_)),
            position,
            device,
            origin,
            mode,
            uri,
            wrapper: None,
            wrapper_data: None,
            filters: Chains::default(),
            details: Array::new(),
            context: None,
            chunk_size: DEFAULT_CHUNK_SIZE,
            reads_ahead: !matches!(origin, Origin::Memory | Origin::Temp | Origin::Data),
            temporary: None,
            buffer: Vec::new(),
            consumed: 0,
            filled: 0,
            _charge: heap::Charge::of(size_of::<Self>()),
            is_persistent: false,
            line_ending: None,
            is_exhausted: false,
            has_unflushed_writes: false,
            refuses_closing: false,
        }
    }

    /// `php://output`.
    pub fn output() -> Self {
        Self::new(Device::Output, Origin::Output, "wb".into(), None)
    }

    /// A stream over a driver.
    pub fn driven(driver: impl Driver + 'static, origin: Origin, mode: &[u8]) -> Self {
        Self::new(Device::Driver(Rc::new(driver)), origin, mode.into(), None)
    }

    #[inline]
    pub(crate) fn driver(&self) -> Option<Rc<dyn Driver>> {
        if let Device::Driver(driver) = &self.device { Some(Rc::clone(driver)) } else { None }
    }

    pub(crate) fn is_secured(&self) -> bool {
        matches!(&self.device, Device::Socket(socket) if socket.tls.is_some())
    }

    /// What has been read from the device but not by the script.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.consumed..self.filled]
    }

    pub fn is_at_end(&self) -> bool {
        self.is_exhausted && self.unread().is_empty()
    }

    pub(crate) fn advance(&mut self, count: usize) {
        self.position = self.position.map(|position| position + count as u64);
    }

    /// Passes over unread bytes.
    pub(crate) fn skip(&mut self, count: usize) {
        self.consumed += count;
        self.advance(count);
    }

    /// Moves the unread bytes to the start of the buffer, and gives the place of `size` more after them.
    fn make_room(&mut self, size: usize) -> Range<usize> {
        if self.consumed > 0 {
            self.buffer.copy_within(self.consumed..self.filled, 0);
            self.filled -= mem::take(&mut self.consumed);
        }
        self.buffer.resize(self.buffer.len().max(self.filled + size), 0);
        self.filled..self.filled + size
    }

    /// Adds to the unread bytes.
    pub(crate) fn supply(&mut self, bytes: &[u8]) {
        let room = self.make_room(bytes.len());
        self.buffer[room].copy_from_slice(bytes);
        self.filled += bytes.len();
    }

    /// Takes back the unread bytes after the first `kept`, as if they had not come.
    pub(crate) fn withdraw(&mut self, kept: usize) -> Str {
        let start = self.filled.min(self.consumed + kept);
        Str::new(&self.buffer[start..mem::replace(&mut self.filled, start)])
    }

    /// Reads up to `limit` bytes straight from memory, if that is where they are and nothing stands in between.
    #[inline]
    pub(crate) fn take_from_memory(&mut self, limit: usize) -> Option<Str> {
        let is_plain = !self.reads_ahead && self.consumed == self.filled && self.filters.is_empty() && limit > 0;
        let (Device::Memory(Memory { data, .. }), true) = (&mut self.device, is_plain) else { return None };
        let rest = data.fill_buf().ok()?;
        let bytes = Some(&rest[..rest.len().min(limit)]).filter(|bytes| heap::has_room(bytes.len())).map(Str::new)?;
        data.consume(bytes.len());
        self.is_exhausted = bytes.len() < limit;
        self.advance(bytes.len());
        Some(bytes)
    }

    /// Writes straight to `php://memory` or `php://temp`, if nothing stands in between and there is room.
    #[inline(always)]
    pub(crate) fn add_to_memory(&mut self, bytes: &[u8]) -> Option<()> {
        let is_plain = matches!(self.origin, Origin::Memory | Origin::Temp)
            && self.consumed == self.filled
            && self.filters.is_empty()
            && !self.mode.starts_with(b"a");
        let (Device::Memory(memory @ Memory { is_writable: true, .. }), true) = (&mut self.device, is_plain) else {
            return None;
        };
        let end = memory.data.position().saturating_add(bytes.len() as u64);
        (memory.spill_size.is_none_or(|limit| end < limit) && heap::has_room(memory.growth(bytes.len())))
            .then_some(())?;
        memory.write(bytes).ok()?;
        self.has_unflushed_writes = true;
        self.advance(bytes.len());
        Some(())
    }

    /// Gives `count` unread bytes, and then passes over `skipped` more.
    #[inline]
    pub(crate) fn take(&mut self, count: usize, skipped: usize) -> Str {
        let bytes = Str::new(&self.unread()[..count]);
        self.skip(count + skipped);
        bytes
    }

    /// Reads up to `size` more bytes into the buffer, and says how many came.
    pub(crate) fn fill(&mut self, size: usize) -> io::Result<usize> {
        let room = self.make_room(size);
        let outcome = self.device.read(&mut self.buffer[room]);
        self.filled += outcome.as_ref().map_or(0, |count| *count);
        match &outcome {
            // These wrappers read through another stream, which has already met its end when it comes up short.
            Ok(count) if matches!(self.origin, Origin::Temp | Origin::Data) => self.is_exhausted = *count < size,
            Ok(count) => self.is_exhausted = *count == 0,
            Err(error) if is_transient(error) => return Ok(0),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => {}
            Err(error) => self.is_exhausted = Errno::from_io_error(error) != Some(Errno::BADF),
        }
        outcome
    }

    /// Notes that the device has moved.
    pub(crate) fn restart_at(&mut self, position: u64) {
        (self.consumed, self.filled, self.position, self.is_exhausted) = (0, 0, Some(position), false);
    }

    /// Writes as much as the device takes. An error after some progress is left for the next write to find.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.mode.starts_with(b"a") && matches!(self.origin, Origin::Memory | Origin::Temp) {
            let end = self.device.seek(SeekFrom::End(0))?;
            self.restart_at(end);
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
