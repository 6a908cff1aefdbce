//! Memory straight from the system, which costs nothing until it is touched.

use std::io;
use std::ptr::{self, NonNull};

/// Room for a `T`, at first all zeros. It is unmapped on drop, and the `T` is not dropped.
#[repr(transparent)]
pub(crate) struct ZeroedPages<T>(NonNull<T>);

impl<T> ZeroedPages<T> {
    pub(crate) fn map() -> io::Result<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: maps fresh memory.
        let start =
            unsafe { libc::mmap(ptr::null_mut(), size_of::<T>(), libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
        NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED).map(Self).ok_or_else(io::Error::last_os_error)
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T> Drop for ZeroedPages<T> {
    fn drop(&mut self) {
        // SAFETY: the mapping is this value's own.
        unsafe { libc::munmap(self.0.as_ptr().cast(), size_of::<T>()) };
    }
}
