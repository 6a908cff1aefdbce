//! What waits to be sent to a client.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::FileExt;

use rustix::io::Errno;
use rustix::net::{SendFlags, send};

use crate::log;

/// More than this goes to a temporary file.
const MAX_IN_MEMORY: usize = 256 << 10;
/// The most that one connection sends from a file before the others have their turn.
const FILE_SLICE: u64 = 2 << 20;
/// What a connection keeps allocated between responses.
const KEPT_CAPACITY: usize = 4 << 10;

/// Bytes in memory, and after them a part of a file.
#[derive(Default)]
pub struct Outbox {
    memory: Vec<u8>,
    /// How much of the memory has been sent.
    sent: usize,
    file: Option<(File, Range<u64>)>,
    /// Some bytes could not be stored, so what follows them must not be sent.
    has_gap: bool,
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.memory.is_empty() && self.file.is_none()
    }

    /// The room that it takes, in memory and on disk.
    pub fn footprint(&self) -> u64 {
        self.memory.len() as u64 + self.file.as_ref().map_or(0, |(_, range)| range.end)
    }

    pub fn push(&mut self, parts: &[&[u8]]) {
        for part in parts {
            if self.file.is_none() && self.memory.len() < MAX_IN_MEMORY {
                self.memory.extend_from_slice(part);
            } else if let Err(error) = self.spill(part) {
                log(format_args!("cannot hold a response for a slow client: {error}"));
                self.has_gap = true;
                return;
            }
        }
    }

    /// Ends a response with a part of a file. Nothing may be pushed until that has been sent.
    pub fn push_file(&mut self, file: File, range: Range<u64>) {
        self.file = (!range.is_empty()).then_some((file, range));
    }

    fn spill(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (file, range) = match &mut self.file {
            Some(spool) => spool,
            vacant => vacant.insert((tempfile::tempfile()?, 0..0)),
        };
        file.write_all_at(bytes, range.end)?;
        range.end += bytes.len() as u64;
        Ok(())
    }

    /// Makes one attempt to send what comes first.
    pub fn send(&mut self, socket: BorrowedFd<'_>) -> Result<(), Errno> {
        if self.has_gap {
            return Err(Errno::IO);
        }
        if !self.memory.is_empty() {
            let more = if self.file.is_some() { SendFlags::MORE } else { SendFlags::empty() };
            self.sent += send(socket, &self.memory[self.sent..], SendFlags::NOSIGNAL | more)?;
            if self.sent == self.memory.len() {
                self.sent = 0;
                self.memory.clear();
                self.memory.shrink_to(KEPT_CAPACITY);
            }
        } else if let Some((file, range)) = &mut self.file {
            let count = (range.end - range.start).min(FILE_SLICE) as usize;
            if rustix::fs::sendfile(socket, &*file, Some(&mut range.start), count)? == 0 && count > 0 {
                // The file has shrunk since its length was promised.
                return Err(Errno::IO);
            }
            self.file.take_if(|(_, range)| range.is_empty());
        }
        Ok(())
    }
}
