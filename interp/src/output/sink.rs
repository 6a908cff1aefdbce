//! Where output ends up. Bursts of small writes are joined, since a system call for each is what makes `echo` slow.

use std::cell::OnceCell;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::Duration;

const CAPACITY: usize = 32 << 10;

/// A write that comes this long after the last flush does not wait, so a slow script's progress shows at once.
const BURST: Duration = Duration::from_millis(10);

/// Descriptor 1, or an embedder's writer.
#[derive(Default)]
pub(super) struct Sink {
    writer: Option<Box<dyn Write>>,
    pending: Vec<u8>,
    burst_end: Duration,
    /// Whether no write may wait. Unless the script says so, that is true of a terminal.
    is_eager: OnceCell<bool>,
    /// The reader has gone, and nothing more is written.
    pub(super) is_broken: bool,
}

impl Sink {
    pub(super) fn new(writer: Option<Box<dyn Write>>) -> Self {
        Self { writer, ..Self::default() }
    }

    /// Fails once, when it finds that the reader has gone.
    #[inline]
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.pending.len() + bytes.len() <= CAPACITY && coarse_time() < self.burst_end && !self.is_eager() {
            self.pending.extend_from_slice(bytes);
            return Ok(());
        }
        self.burst_end = coarse_time() + BURST;
        self.send(bytes)
    }

    pub(super) fn flush(&mut self) {
        // The next write does not wait, and so finds any failure where the script can be stopped.
        let was_broken = self.is_broken;
        _ = self.send(&[]);
        (self.is_broken, self.burst_end) = (was_broken, Duration::ZERO);
    }

    pub(super) fn set_eager(&mut self, is_eager: bool) {
        self.flush();
        self.is_eager = if is_eager { true.into() } else { OnceCell::new() };
    }

    fn is_eager(&self) -> bool {
        *self.is_eager.get_or_init(|| self.writer.is_none() && io::stdout().is_terminal())
    }

    /// Writes what is pending, then `bytes`.
    fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        if !self.pending.is_empty() && bytes.len() <= CAPACITY {
            self.pending.extend_from_slice(std::mem::take(&mut bytes));
        }
        let writer: &mut dyn Write = match &mut self.writer {
            Some(writer) => writer,
            None => &mut StandardOutput,
        };
        let mut write =
            || writer.write_all(&self.pending).and_then(|()| writer.write_all(bytes)).and_then(|()| writer.flush());
        let result = if self.is_broken { Ok(()) } else { write() };
        self.pending.clear();
        self.is_broken |= result.is_err();
        result
    }
}

/// The monotonic clock as of the last tick, which takes a few nanoseconds to read.
#[inline]
fn coarse_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a local.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC_COARSE, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Whatever descriptor 1 is, without the standard library's line buffer.
struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the pointer and length are a slice's.
        let written = unsafe { libc::write(libc::STDOUT_FILENO, bytes.as_ptr().cast(), bytes.len()) };
        usize::try_from(written).map_err(|_| match io::Error::last_os_error() {
            error if error.kind() == ErrorKind::WouldBlock => {
                let mut ready = libc::pollfd { fd: libc::STDOUT_FILENO, events: libc::POLLOUT, revents: 0 };
                // SAFETY: the pointer is to one local.
                unsafe { libc::poll(&mut ready, 1, -1) };
                ErrorKind::Interrupted.into()
            }
            error => error,
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
