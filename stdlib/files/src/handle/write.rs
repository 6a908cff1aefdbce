//! Changing a stream: writing through its filters, flushing, truncating and locking.

use howdah_ext_api::linked::*;
use rustix::fs::{self, FlockOperation};
use rustix::io::Errno;

use super::{Handle, report};
use crate::device::Device;
use crate::driver::Driver;
use crate::filter::{Flush, Passage, Side};
use crate::stream::Origin;
use crate::wrapper::USER_SPACE;

const LOCK_NB: i64 = 4;

/// What came of asking for a lock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Locked {
    Yes,
    No,
    WouldBlock,
}

impl Handle {
    /// Gives how many bytes were taken, or `None` after an error.
    #[inline]
    pub fn write(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<usize>> {
        if bytes.is_empty() {
            return Ok(Some(0));
        }
        if self.state().add_to_memory(bytes).is_some() {
            return Ok(Some(bytes.len()));
        }
        let written = if self.is_filtered(Side::Write) {
            self.write_filtered(cx, 0, bytes, Flush::No)
        } else {
            self.write_directly(cx, bytes)
        }?;
        self.state().has_unflushed_writes |= written != Some(0);
        Ok(written)
    }

    /// Writes through the filters from the one at `first` on.
    pub(crate) fn write_filtered(
        &self,
        cx: &mut Context,
        first: usize,
        bytes: &[u8],
        flush: Flush,
    ) -> Result<Option<usize>> {
        let Passage::Passed { output, consumed } = self.run_filters(cx, Side::Write, first, bytes, flush)? else {
            return Ok(None);
        };
        let mut is_written = true;
        for bytes in output.iter().filter(|bytes| !bytes.is_empty()) {
            is_written &= self.write_directly(cx, bytes)?.is_some();
        }
        Ok(is_written.then_some(consumed))
    }

    fn write_directly(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<usize>> {
        self.flush_output_first(cx);
        self.give_back_unread(cx)?;
        let origin = self.peek().origin;
        match (origin, self.driver()) {
            (_, Some(driver)) => return self.write_to_driver(cx, &*driver, bytes),
            (Origin::Socket(_), _) if let Some(session) = self.secured_session() => {
                return self.write_secured(cx, &session, bytes);
            }
            (Origin::Output, _) => return cx.echo(bytes).map(|()| Some(bytes.len())),
            (Origin::Data, _) => return cx.report(Level::NOTICE, "Stream is not writable").map(|()| None),
            (Origin::Memory, _) => {
                let growth = self.peek().device.memory().map_or(0, |memory| memory.growth(bytes.len()));
                cx.reserve(growth, 1)?;
            }
            _ => {}
        }
        let operation = if matches!(origin, Origin::Socket(_)) { "Send" } else { "Write" };
        let outcome = self.state().write(bytes);
        outcome.map(Some).or_else(|error| report(cx, operation, bytes.len(), &error).map(|()| None))
    }

    fn write_to_driver(&self, cx: &mut Context, driver: &dyn Driver, bytes: &[u8]) -> Result<Option<usize>> {
        let mut written = 0;
        while written < bytes.len() {
            // A script's wrapper gets one chunk at a time, so that a large write does not double in memory.
            let end = if self.peek().origin == Origin::Other(USER_SPACE) {
                written + self.peek().chunk_size
            } else {
                bytes.len()
            };
            match driver.write(cx, &bytes[written..end.min(bytes.len())])? {
                None if written == 0 => return Ok(None),
                None | Some(0) => break,
                Some(count) => {
                    written += count;
                    self.state().advance(count);
                }
            }
        }
        Ok(Some(written))
    }

    /// Writes what filters and a driver hold. Other devices hold nothing.
    pub fn flush(&self, cx: &mut Context) -> Result<bool> {
        self.flush_as(cx, Flush::Incremental)
    }

    pub(super) fn flush_as(&self, cx: &mut Context, flush: Flush) -> Result<bool> {
        if self.is_filtered(Side::Write) {
            self.write_filtered(cx, 0, &[], flush)?;
        }
        self.state().has_unflushed_writes = false;
        self.driver().map_or(Ok(true), |driver| driver.flush(cx))
    }

    pub(crate) fn can_truncate(&self, cx: &mut Context) -> Result<bool> {
        let origin = self.peek().origin;
        let is_storage = !matches!(origin, Origin::Output | Origin::Input | Origin::Directory(_) | Origin::Socket(_));
        self.driver().filter(|_| is_storage).map_or(Ok(is_storage), |driver| driver.can_truncate(cx))
    }

    pub(crate) fn truncate(&self, cx: &mut Context, size: usize) -> Result<bool> {
        if let Some(driver) = self.driver() {
            return driver.truncate(cx, size);
        }
        let growth = self.peek().device.memory().map_or(0, |memory| size.saturating_sub(memory.data.get_ref().len()));
        cx.reserve(growth, 1)?;
        Ok(self.state().device.truncate(size).is_ok())
    }

    pub(crate) fn can_lock(&self, cx: &mut Context) -> Result<bool> {
        let is_file = matches!(self.peek().device, Device::File(_) | Device::Standard(_) | Device::Process(..));
        self.driver().map_or(Ok(is_file), |driver| driver.lock(cx, 0))
    }

    /// [`Driver::lock`] for a driver that stands on this stream.
    pub(crate) fn pass_lock(&self, cx: &mut Context, operation: i64) -> Result<bool> {
        if operation == 0 { self.can_lock(cx) } else { Ok(self.lock(cx, operation)? == Locked::Yes) }
    }

    /// Takes PHP's `LOCK_*` bits.
    pub(crate) fn lock(&self, cx: &mut Context, operation: i64) -> Result<Locked> {
        if let Some(driver) = self.driver() {
            return Ok(if driver.lock(cx, operation & 7)? { Locked::Yes } else { Locked::No });
        }
        let operation = match (operation & 3, operation & LOCK_NB != 0) {
            (1, false) => FlockOperation::LockShared,
            (1, true) => FlockOperation::NonBlockingLockShared,
            (2, false) => FlockOperation::LockExclusive,
            (2, true) => FlockOperation::NonBlockingLockExclusive,
            _ => FlockOperation::Unlock,
        };
        cx.flush_output();
        Ok(match self.peek().device.descriptor().map(|descriptor| fs::flock(descriptor, operation)) {
            Some(Ok(())) => Locked::Yes,
            Some(Err(Errno::WOULDBLOCK)) => Locked::WouldBlock,
            _ => Locked::No,
        })
    }
}
