//! The memory that holds machine code. No page is ever writable and executable at once.

use std::ptr::{self, NonNull};

/// Once this much is used, nothing more is compiled.
const CAPACITY: usize = 256 << 20;
const ALIGNMENT: usize = 64;

/// A reserved range that code is appended to, by the one thread that runs it.
pub(crate) struct CodeArena {
    start: NonNull<u8>,
    used: usize,
    page: usize,
}

impl CodeArena {
    pub(crate) fn new() -> Option<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: maps fresh memory, and reads a setting.
        let (start, page) = unsafe {
            (libc::mmap(ptr::null_mut(), CAPACITY, libc::PROT_NONE, flags, -1, 0), libc::sysconf(libc::_SC_PAGESIZE))
        };
        Some(Self {
            start: NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED)?,
            used: 0,
            page: page as usize,
        })
    }

    /// Copies code in and returns its address, unless the arena is full or the system refuses.
    pub(crate) fn add(&mut self, code: &[u8]) -> Option<*const u8> {
        let (offset, end) = (self.used, self.used + code.len());
        if end > CAPACITY {
            return None;
        }
        let first_page = offset / self.page * self.page;
        // SAFETY: the range lies in the mapping. Code that shares its first page cannot run until this returns.
        unsafe {
            let protect = |protection| {
                libc::mprotect(self.start.add(first_page).as_ptr().cast(), end - first_page, protection) == 0
            };
            protect(libc::PROT_READ | libc::PROT_WRITE).then_some(())?;
            let address = self.start.add(offset).as_ptr();
            ptr::copy_nonoverlapping(code.as_ptr(), address, code.len());
            let is_executable = protect(libc::PROT_READ | libc::PROT_EXEC);
            assert!(is_executable || offset == 0, "machine code could not be made executable again");
            #[cfg(not(target_arch = "x86_64"))]
            {
                unsafe extern "C" {
                    fn __clear_cache(start: *mut u8, end: *mut u8);
                }
                __clear_cache(address, address.add(code.len()));
            }
            is_executable.then(|| {
                self.used = end.next_multiple_of(ALIGNMENT);
                address.cast_const()
            })
        }
    }
}

impl Drop for CodeArena {
    fn drop(&mut self) {
        // SAFETY: the mapping is the arena's own, and its machine is going too.
        unsafe { libc::munmap(self.start.as_ptr().cast(), CAPACITY) };
    }
}
