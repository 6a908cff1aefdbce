//! What has no safe binding: forking, signals as a descriptor, and mapped memory.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use memmap2::Mmap;
use rustix::process::{Pid, Signal};

/// Gives the child's id in the parent, and nothing in the child.
pub fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: `run` requires that the process has one thread, so the child inherits no lock that another holds.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        id => Ok(Pid::from_raw(id)),
    }
}

/// Has the C allocator return free memory at fixed sizes. It would raise them after each large block, and a worker that
/// had once compiled a large function would keep that memory for good.
pub fn limit_spare_memory() {
    // SAFETY: these are valid settings, which may be changed at any time.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
    }
}

static IS_COPY: AtomicBool = AtomicBool::new(false);

/// Has [`is_copy`] be true in each process that this one forks from now on.
pub fn mark_future_copies() {
    extern "C" fn mark() {
        IS_COPY.store(true, Ordering::Relaxed);
    }
    // SAFETY: the handler only stores a byte.
    unsafe { libc::pthread_atfork(None, None, Some(mark)) };
}

pub fn is_copy() -> bool {
    IS_COPY.load(Ordering::Relaxed)
}

/// Maps a temporary file that has no name, and whose writer is done with it.
pub fn map_finished_file(file: &File) -> io::Result<Mmap> {
    // SAFETY: nothing else can reach the file, so it does not change.
    unsafe { Mmap::map(file) }
}

/// Signals that are read instead of delivered, until this is dropped.
pub struct Signals {
    descriptor: OwnedFd,
    previous_mask: libc::sigset_t,
}

impl Signals {
    pub fn catch(signals: &[Signal]) -> io::Result<Self> {
        let (mut set, mut previous) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        // SAFETY: each set is filled before it is read, and the descriptor is new.
        unsafe {
            libc::sigemptyset(set.as_mut_ptr());
            for signal in signals {
                libc::sigaddset(set.as_mut_ptr(), signal.as_raw());
            }
            // A parent that ignores it would have the system reap the workers unseen.
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            libc::sigprocmask(libc::SIG_BLOCK, set.as_ptr(), previous.as_mut_ptr());
            match libc::signalfd(-1, set.as_ptr(), libc::SFD_NONBLOCK | libc::SFD_CLOEXEC) {
                -1 => Err(io::Error::last_os_error()),
                raw => Ok(Self { descriptor: OwnedFd::from_raw_fd(raw), previous_mask: previous.assume_init() }),
            }
        }
    }

    pub fn take(&self) -> Option<Signal> {
        let mut record = [0; size_of::<libc::signalfd_siginfo>()];
        rustix::io::read(&self.descriptor, &mut record).ok()?;
        Signal::from_named_raw(i32::from_ne_bytes(*record.first_chunk()?))
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.descriptor.as_fd()
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        // SAFETY: the set is one that the system filled.
        unsafe { libc::sigprocmask(libc::SIG_SETMASK, &self.previous_mask, ptr::null_mut()) };
    }
}

#[repr(C)]
struct SharedWords {
    job: AtomicU64,
    abandoned_job: AtomicU64,
}

/// The memory that the front shares with one worker.
pub struct Seat(NonNull<SharedWords>);

impl Seat {
    pub fn new() -> io::Result<Self> {
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        // SAFETY: maps fresh memory.
        let start = unsafe { libc::mmap(ptr::null_mut(), size_of::<SharedWords>(), protection, flags, -1, 0) };
        NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED).map(Self).ok_or_else(io::Error::last_os_error)
    }

    fn words(&self) -> &SharedWords {
        // SAFETY: the mapping lasts as long as `self`, and zeros are valid in it.
        unsafe { self.0.as_ref() }
    }

    /// The id of the job that the worker holds, or zero.
    pub fn job(&self) -> u64 {
        self.words().job.load(Ordering::Relaxed)
    }

    /// Clears the job's id, and gives its bytes for the system to receive the next one into. A worker thus cannot die
    /// holding a job that the front does not know of.
    pub fn vacate(&mut self) -> &mut [u8; 8] {
        self.words().job.store(0, Ordering::Relaxed);
        // SAFETY: this process has no other reference to the word, and the front only reads it.
        unsafe { &mut *self.words().job.as_ptr().cast() }
    }

    /// Tells the worker that nobody waits for a job any more.
    pub fn abandon(&self, job: u64) {
        self.words().abandoned_job.store(job, Ordering::Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.words().abandoned_job.load(Ordering::Relaxed) == self.job()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        // SAFETY: the mapping is this value's own.
        unsafe { libc::munmap(self.0.as_ptr().cast(), size_of::<SharedWords>()) };
    }
}
