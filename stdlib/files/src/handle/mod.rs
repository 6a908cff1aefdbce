//! A stream as builtins use it. No borrow of its state is held while PHP code may run.

mod read;
mod write;

use std::cell::{self, RefCell};
use std::io::{self, SeekFrom};
use std::rc::Rc;

use howdah_ext_api::linked::*;
use rustix::fs;

pub(crate) use self::read::line_ending;
pub(crate) use self::write::Locked;
use crate::device::Device;
pub use crate::driver::Cast;
use crate::driver::{Driver, Sought};
use crate::failure::reason;
use crate::filter::{Flush, Side};
use crate::socket::persistent;
use crate::status::Status;
use crate::stream::{Origin, Stream};

/// How many drivers may stand on one another before one has a descriptor.
const MAX_LAYERS: usize = 64;

/// A shared stream, with its resource if it has one.
#[derive(Clone)]
pub struct Handle {
    pub(crate) stream: Rc<RefCell<Stream>>,
    pub(crate) resource: Option<Resource>,
}

impl From<Stream> for Handle {
    fn from(stream: Stream) -> Self {
        Self { stream: Rc::new(RefCell::new(stream)), resource: None }
    }
}

/// Raises PHP's notice for a system call that failed.
#[cold]
fn report(cx: &mut Context, operation: &str, size: usize, error: &io::Error) -> Result {
    let Some(code) = error.raw_os_error() else { return Ok(()) };
    cx.report(Level::NOTICE, cat!(operation, " of ", size, " bytes failed with errno=", code, " ", reason(error)))
}

#[cold]
#[inline(never)]
fn no_stream(cx: &mut Context, position: usize, value: &Value) -> Throw {
    match value.as_resource() {
        Some(_) => cx.argument_exception("TypeError", position, "must be an open stream resource"),
        None => cx.argument_type_error(position, "resource", value),
    }
}

impl Handle {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        let resource = value.as_resource()?;
        Some(Self { stream: resource.get()?, resource: Some(resource.clone()) })
    }

    /// The stream in an argument, or PHP's `TypeError`.
    #[inline(always)]
    pub fn argument(cx: &mut Context, position: usize, value: &Value) -> Result<Self> {
        Self::of(value).ok_or_else(|| no_stream(cx, position, value))
    }

    #[inline]
    pub fn state(&self) -> cell::RefMut<'_, Stream> {
        self.stream.borrow_mut()
    }

    #[inline]
    pub fn peek(&self) -> cell::Ref<'_, Stream> {
        self.stream.borrow()
    }

    /// Keeps the script's output in order with a stream that may share its destination, or wait for an answer to it.
    #[inline]
    pub fn flush_output_first(&self, cx: &mut Context) {
        let stream = self.peek();
        if stream.origin == Origin::Descriptor || (!stream.is_seekable && stream.origin != Origin::Output) {
            cx.flush_output();
        }
    }

    #[inline]
    pub(crate) fn driver(&self) -> Option<Rc<dyn Driver>> {
        self.peek().driver()
    }

    /// The stream itself, from the only handle that there is.
    pub(crate) fn into_stream(self) -> Stream {
        self.stream.replace(Stream::output())
    }

    /// Moves to an offset. A pipe can only go forwards, by reading.
    #[inline]
    pub fn seek(&self, cx: &mut Context, target: SeekFrom) -> Result<bool> {
        if self.seek_within_buffer(target) {
            return Ok(true);
        }
        if self.peek().is_seekable {
            if self.is_filtered(Side::Write) {
                self.flush(cx)?;
            }
            let has_moved = self.move_device(cx, target)?;
            if self.peek().is_seekable {
                return Ok(has_moved);
            }
        }
        match target {
            SeekFrom::Current(offset @ 1..) => self.discard(cx, offset as usize),
            _ => cx.warn("Stream does not support seeking").map(|()| false),
        }
    }

    #[inline(always)]
    fn seek_within_buffer(&self, target: SeekFrom) -> bool {
        let mut stream = self.state();
        let distance = match (target, stream.position) {
            (SeekFrom::Current(offset), _) => usize::try_from(offset).unwrap_or(0),
            (SeekFrom::Start(offset), Some(position)) => offset.saturating_sub(position) as usize,
            _ => 0,
        };
        let is_within = stream.reads_ahead && (1..=stream.unread().len()).contains(&distance);
        if is_within {
            stream.skip(distance);
            stream.is_exhausted = false;
        }
        is_within
    }

    /// Moves the device itself, without a word if it cannot.
    #[inline(always)]
    pub(crate) fn move_device(&self, cx: &mut Context, target: SeekFrom) -> Result<bool> {
        let target = match (target, self.peek().position) {
            (SeekFrom::Current(offset), Some(position)) => position.checked_add_signed(offset).map(SeekFrom::Start),
            _ => Some(target),
        };
        let sought = match (target, self.driver()) {
            (Some(target), Some(driver)) => driver.seek(cx, target)?,
            (Some(target), None) => self.state().device.seek(target).map_or(Sought::Failed, Sought::At),
            (None, _) => Sought::Failed,
        };
        match sought {
            Sought::At(position) => self.state().restart_at(position),
            Sought::Unsupported => self.state().is_seekable = false,
            Sought::Failed => {}
        }
        Ok(matches!(sought, Sought::At(_)))
    }

    /// Moves the device back over what has been read ahead.
    #[inline]
    fn give_back_unread(&self, cx: &mut Context) -> Result {
        let is_ahead = self.peek().is_seekable && !self.peek().unread().is_empty();
        if is_ahead { self.move_device(cx, SeekFrom::Current(0)).map(drop) } else { Ok(()) }
    }

    pub(crate) fn status(&self, cx: &mut Context) -> Result<Option<Status>> {
        if let Some(driver) = self.driver() {
            return driver.status(cx);
        }
        Ok(match &self.peek().device {
            Device::Memory(memory) => Some(Status::of_memory(memory)),
            device => device.descriptor().and_then(|descriptor| fs::fstat(descriptor).ok()).map(Status::from),
        })
    }

    /// The stream that has a descriptor for this one: itself, or the one that it stands on.
    pub fn with_descriptor(&self, cx: &mut Context, cast: Cast) -> Result<Option<Self>> {
        let mut layer = self.clone();
        for _ in 0..MAX_LAYERS {
            let Some(driver) = layer.driver() else {
                let _ = layer.state().device.spill();
                let has_descriptor = layer.peek().device.descriptor().is_some();
                return Ok(has_descriptor.then_some(layer));
            };
            let Some(underlying) = driver.underlying(cx, cast)? else { break };
            layer = underlying;
        }
        Ok(None)
    }

    /// As [`Handle::with_descriptor`], with PHP's warning if there is none.
    pub fn require_descriptor(&self, cx: &mut Context, cast: Cast) -> Result<Option<Self>> {
        if cast == Cast::Transfer {
            if !self.peek().filters.is_empty() {
                return cx.warn("Cannot cast a filtered stream on this system").map(|()| None);
            }
            self.give_back_unread(cx)?;
        }
        let found = self.with_descriptor(cx, cast)?;
        if found.is_none() {
            let wanted = if cast == Cast::Select { "select()able descriptor" } else { "File Descriptor" };
            let type_name = self.peek().origin.type_name();
            cx.warn(cat!("Cannot represent a stream of type ", type_name, " as a ", wanted))?;
        }
        Ok(found)
    }

    /// Writes out what filters hold, tells them and any driver of the end, and gives the device.
    pub fn close(&self, cx: &mut Context) -> Result<Device> {
        self.flush_output_first(cx);
        self.state().refuses_closing = true;
        let needs_flush = self.peek().has_unflushed_writes || self.is_filtered(Side::Write);
        let flushed = if needs_flush { self.flush_as(cx, Flush::Closing).map(drop) } else { Ok(()) };
        let flushed = flushed.and_then(|()| self.stop_securing(cx));
        if let Stream { is_persistent: true, uri: Some(address), .. } = &*self.peek() {
            persistent::forget(cx, address);
        }
        self.resource.as_ref().inspect(|resource| resource.close());
        let device = self.take_device();
        let filters = std::mem::take(&mut self.state().filters);
        flushed?;
        if let Device::Driver(driver) = &device {
            driver.close(cx)?;
        }
        filters.close(cx).map(|()| device)
    }

    /// Lets go of the device without telling its driver.
    pub(crate) fn abandon(&self) {
        drop(self.take_device());
    }

    fn take_device(&self) -> Device {
        std::mem::replace(&mut self.state().device, Device::in_memory(Vec::new(), false, None))
    }
}
