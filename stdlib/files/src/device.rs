//! The unbuffered things that a stream reads and writes.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::rc::Rc;

use howdah_ext_api::linked::heap::Charge;
use rustix::fs::{self, Dir};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, WaitOptions, waitpid};

use crate::driver::Driver;
use crate::socket::Socket;

/// Where a stream's bytes live.
pub enum Device {
    File(OwnedFd),
    /// Descriptor 0, 1 or 2, which only an explicit `fclose` closes.
    Standard(BorrowedFd<'static>),
    /// One end of a pipe to a shell command. Fields drop in order, so the command sees its input end before the wait.
    Process(OwnedFd, Child),
    Socket(Socket),
    Memory(Memory),
    /// The script's output, which only the host can write.
    Output,
    Directory(Dir),
    Driver(Rc<dyn Driver>),
}

/// A child process, which is waited for when its stream closes.
pub struct Child(pub Option<Pid>);

impl Child {
    /// Waits for the end. Gives the exit code, or the raw status after a signal, or -1.
    pub fn wait(&mut self) -> i64 {
        let ending = self.0.take().and_then(|id| retry_on_intr(|| waitpid(Some(id), WaitOptions::empty())).ok()?);
        ending.map_or(-1, |(_, status)| status.exit_status().unwrap_or(status.as_raw()).into())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.wait();
    }
}

/// The contents of `php://memory`, `php://temp` or a `data:` URL.
pub struct Memory {
    pub data: Cursor<Vec<u8>>,
    pub is_writable: bool,
    /// The size at which the contents move to a temporary file.
    pub spill_size: Option<u64>,
    charge: Charge,
}

impl Memory {
    /// How much longer a write at the current position would make it.
    #[inline]
    pub fn growth(&self, length: usize) -> usize {
        (self.data.position() as usize).saturating_add(length).saturating_sub(self.data.get_ref().len())
    }

    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.data.write(bytes).inspect(|_| self.recount())
    }

    #[inline]
    fn recount(&mut self) {
        self.charge.set(self.data.get_ref().len());
    }
}

impl Device {
    pub fn in_memory(data: Vec<u8>, is_writable: bool, spill_size: Option<u64>) -> Self {
        Self::Memory(Memory { charge: Charge::of(data.len()), data: Cursor::new(data), is_writable, spill_size })
    }

    /// Makes a file's descriptor outlive its stream, which goes on with a copy.
    pub fn leave_open(&mut self) {
        if let Self::File(descriptor) = self
            && let Ok(copy) = descriptor.try_clone()
        {
            std::mem::forget(std::mem::replace(descriptor, copy));
        }
    }

    pub fn memory(&self) -> Option<&Memory> {
        if let Self::Memory(memory) = self { Some(memory) } else { None }
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        match self {
            Self::File(descriptor) | Self::Process(descriptor, _) => Some(descriptor.as_fd()),
            Self::Standard(descriptor) => Some(*descriptor),
            Self::Socket(socket) => Some(socket.descriptor.as_fd()),
            Self::Memory(_) | Self::Output | Self::Directory(_) | Self::Driver(_) => None,
        }
    }

    fn required_descriptor(&self) -> io::Result<BorrowedFd<'_>> {
        self.descriptor().ok_or_else(|| io::ErrorKind::Unsupported.into())
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Memory(memory) => memory.data.read(buffer),
            Self::Socket(socket) => socket.read(buffer),
            _ => Ok(rustix::io::read(self.required_descriptor()?, buffer)?),
        }
    }

    #[inline]
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Self::Memory(memory) = self {
            if !memory.is_writable {
                return Err(io::ErrorKind::Unsupported.into());
            }
            let end = memory.data.position().saturating_add(bytes.len() as u64);
            if memory.spill_size.is_none_or(|limit| end < limit) {
                return memory.write(bytes);
            }
            self.spill()?;
        }
        match self {
            Self::Socket(socket) => socket.write(bytes),
            _ => Ok(rustix::io::write(self.required_descriptor()?, bytes)?),
        }
    }

    /// Moves the contents of `php://temp` to a file that has no name.
    pub fn spill(&mut self) -> io::Result<()> {
        if let Self::Memory(Memory { data, spill_size: Some(_), is_writable: true, .. }) = self {
            let mut file = tempfile::tempfile()?;
            file.write_all(data.get_ref())?;
            file.seek(SeekFrom::Start(data.position()))?;
            *self = Self::File(file.into());
        }
        Ok(())
    }

    #[inline]
    pub fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        match self {
            Self::Memory(memory) => memory.data.seek(target),
            Self::Directory(directory) => {
                directory.rewind();
                Ok(0)
            }
            _ => {
                let target = match target {
                    SeekFrom::Start(offset) => fs::SeekFrom::Start(offset),
                    SeekFrom::End(offset) => fs::SeekFrom::End(offset),
                    SeekFrom::Current(offset) => fs::SeekFrom::Current(offset),
                };
                Ok(fs::seek(self.required_descriptor()?, target)?)
            }
        }
    }

    pub fn truncate(&mut self, size: usize) -> io::Result<()> {
        match self {
            Self::Memory(Memory { is_writable: false, .. }) => Err(Errno::BADF.into()),
            Self::Memory(memory) => {
                memory.data.get_mut().resize(size, 0);
                memory.data.set_position(memory.data.position().min(size as u64));
                memory.recount();
                Ok(())
            }
            _ => Ok(fs::ftruncate(self.required_descriptor()?, size as u64)?),
        }
    }
}
