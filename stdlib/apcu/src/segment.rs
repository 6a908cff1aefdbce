//! Memory that a process shares with its children, under locks that survive their holder's death.

use std::mem::MaybeUninit;
use std::{io, ptr, slice};

use libc::pthread_mutex_t;

#[repr(C)]
struct Locks {
    memory: pthread_mutex_t,
    turn: pthread_mutex_t,
}

/// It is never unmapped. Its pages cost nothing until they are written.
pub(crate) struct Segment {
    locks: *mut Locks,
    size: usize,
}

// SAFETY: the memory is reached only under its lock, which works between threads as it does between processes.
unsafe impl Send for Segment {}
// SAFETY: likewise.
unsafe impl Sync for Segment {}

/// A lock that is held.
pub(crate) struct Held {
    lock: *mut pthread_mutex_t,
    was_abandoned: bool,
}

impl Held {
    /// # Safety
    /// The lock is one of a segment's.
    unsafe fn take(lock: *mut pthread_mutex_t) -> Self {
        // SAFETY: such a lock is initialised, and lives for good.
        let status = unsafe { libc::pthread_mutex_lock(lock) };
        assert!(matches!(status, 0 | libc::EOWNERDEAD), "the cache is locked twice");
        if status == libc::EOWNERDEAD {
            // SAFETY: this thread holds it.
            unsafe { libc::pthread_mutex_consistent(lock) };
        }
        Self { lock, was_abandoned: status == libc::EOWNERDEAD }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        // SAFETY: this thread took it.
        unsafe { libc::pthread_mutex_unlock(self.lock) };
    }
}

impl Segment {
    /// So many bytes, all zero.
    pub(crate) fn new(size: usize) -> io::Result<Self> {
        let (access, sharing) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        // SAFETY: a new mapping changes no memory that is in use.
        let start =
            unsafe { libc::mmap(ptr::null_mut(), size.saturating_add(size_of::<Locks>()), access, sharing, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        let (locks, mut attributes) = (start.cast::<Locks>(), MaybeUninit::uninit());
        let attributes = attributes.as_mut_ptr();
        // SAFETY: the attributes are initialised first, and the locks lie at the start of the mapping.
        unsafe {
            libc::pthread_mutexattr_init(attributes);
            libc::pthread_mutexattr_setpshared(attributes, libc::PTHREAD_PROCESS_SHARED);
            libc::pthread_mutexattr_setrobust(attributes, libc::PTHREAD_MUTEX_ROBUST);
            libc::pthread_mutexattr_settype(attributes, libc::PTHREAD_MUTEX_ERRORCHECK);
            libc::pthread_mutex_init(&raw mut (*locks).memory, attributes);
            libc::pthread_mutexattr_settype(attributes, libc::PTHREAD_MUTEX_RECURSIVE);
            libc::pthread_mutex_init(&raw mut (*locks).turn, attributes);
            libc::pthread_mutexattr_destroy(attributes);
        }
        Ok(Self { locks, size })
    }

    /// Lends the memory under its lock. `work` is told if the last holder died, perhaps halfway through a change.
    pub(crate) fn with_memory<T>(&self, work: impl FnOnce(&mut [u8], bool) -> T) -> T {
        // SAFETY: the lock is this segment's.
        let held = unsafe { Held::take(&raw mut (*self.locks).memory) };
        // SAFETY: so many bytes follow the locks, and the held one lets in nobody else, nor this thread again.
        work(unsafe { slice::from_raw_parts_mut(self.locks.add(1).cast(), self.size) }, held.was_abandoned)
    }

    /// Waits for a lock that guards no memory, and that its holder may take again.
    pub(crate) fn take_turn(&self) -> Held {
        // SAFETY: the lock is this segment's.
        unsafe { Held::take(&raw mut (*self.locks).turn) }
    }
}

#[cfg(test)]
mod tests {
    use super::Segment;

    #[test]
    fn a_child_that_dies_with_the_lock_is_noticed_once() {
        let segment = Segment::new(8).unwrap();
        // SAFETY: the child takes a lock, writes a byte and exits, and so needs nothing of another thread's.
        unsafe {
            match libc::fork() {
                0 => segment.with_memory(|memory, _| {
                    memory[0] = 7;
                    libc::_exit(0)
                }),
                child => assert_eq!(libc::waitpid(child, &mut 0, 0), child),
            }
        }
        assert_eq!(segment.with_memory(|memory, was_abandoned| (memory[0], was_abandoned)), (7, true));
        assert!(!segment.with_memory(|_, was_abandoned| was_abandoned));
    }
}
