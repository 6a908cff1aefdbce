//! Devices that need the machine: those that run PHP code, or stand on another stream.

use std::cell::Cell;
use std::io::SeekFrom;

use howdah_ext_api::linked::*;

use crate::handle::Handle;
use crate::status::Status;

/// What one read gave.
pub struct Chunk {
    pub bytes: Str,
    pub is_last: bool,
}

/// What came of a seek.
pub enum Sought {
    At(u64),
    Failed,
    /// The stream is not to be asked again.
    Unsupported,
}

/// A change to how a stream behaves.
#[derive(Clone, Copy)]
pub enum Adjustment {
    Blocking(bool),
    /// With the size, where zero means none.
    ReadBuffer(i64),
    WriteBuffer(i64),
    Timeout {
        seconds: i64,
        microseconds: i64,
    },
}

/// Why a stream's descriptor is wanted. The numbers are PHP's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    Transfer = 0,
    Select = 3,
}

/// The operations of such a device. Any of them may be re-entered. By default each is refused.
pub trait Driver {
    /// About `size` bytes, or `None` after an error.
    fn read(&self, _cx: &mut Context, _size: usize) -> Result<Option<Chunk>> {
        Ok(None)
    }

    fn write(&self, _cx: &mut Context, _bytes: &[u8]) -> Result<Option<usize>> {
        Ok(None)
    }

    fn flush(&self, _cx: &mut Context) -> Result<bool> {
        Ok(true)
    }

    fn seek(&self, _cx: &mut Context, _target: SeekFrom) -> Result<Sought> {
        Ok(Sought::Unsupported)
    }

    /// Whether the end has come although no read has said so.
    fn has_ended(&self, _cx: &mut Context) -> Result<bool> {
        Ok(false)
    }

    fn status(&self, _cx: &mut Context) -> Result<Option<Status>> {
        Ok(None)
    }

    /// Takes PHP's `LOCK_*` bits. Zero asks whether locks work.
    fn lock(&self, _cx: &mut Context, _operation: i64) -> Result<bool> {
        Ok(false)
    }

    fn can_truncate(&self, _cx: &mut Context) -> Result<bool> {
        Ok(false)
    }

    fn truncate(&self, _cx: &mut Context, _size: usize) -> Result<bool> {
        Ok(false)
    }

    fn adjust(&self, _cx: &mut Context, _adjustment: Adjustment) -> Result<bool> {
        Ok(false)
    }

    /// The stream whose descriptor stands for this one's.
    fn underlying(&self, _cx: &mut Context, _cast: Cast) -> Result<Option<Handle>> {
        Ok(None)
    }

    /// A directory's next entry.
    fn next_name(&self, _cx: &mut Context) -> Result<Option<Str>> {
        Ok(None)
    }

    fn close(&self, _cx: &mut Context) -> Result {
        Ok(())
    }
}

/// A directory whose entries are all known.
pub struct NameList {
    names: Vec<Str>,
    next: Cell<usize>,
}

impl FromIterator<Str> for NameList {
    fn from_iter<I: IntoIterator<Item = Str>>(names: I) -> Self {
        Self { names: names.into_iter().collect(), next: Cell::new(0) }
    }
}

impl Driver for NameList {
    fn next_name(&self, _: &mut Context) -> Result<Option<Str>> {
        Ok(self.names.get(self.next.replace(self.next.get() + 1)).cloned())
    }

    fn seek(&self, _: &mut Context, _: SeekFrom) -> Result<Sought> {
        self.next.set(0);
        Ok(Sought::At(0))
    }
}
