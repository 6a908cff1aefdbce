//! The limits on memory, on the depth of calls and on the native stack.

use howdah_value::heap::{self, needs};
use howdah_value::{Result, Throw, Value, cat};

use crate::frame::Stack;
use crate::{Unwind, Vm};

/// What is kept free below the limit, for builtins and for reporting the error. SQLite's deepest expression takes most.
pub(crate) const NATIVE_RESERVE: usize = 1 << 20;
/// The most that is used of a native stack that has no limit.
const MAX_NATIVE_STACK: usize = 256 << 20;

/// The thread's native stack, which grows down.
pub(crate) struct NativeStack {
    /// Below this, whatever would recurse throws.
    limit: usize,
    /// Below this, calls go through the interpreter, which takes no more of it. So recursion is bounded by memory alone.
    pub(crate) machine_code_limit: usize,
    size: usize,
}

#[inline(always)]
fn stack_pointer() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker) as usize
}

/// Whether the request may be out of time or memory.
#[inline(always)]
pub(crate) fn may_be_exhausted() -> bool {
    heap::attention() & (needs::MEMORY | needs::TIME) != 0
}

impl NativeStack {
    pub(crate) fn of_this_thread() -> Self {
        let top = stack_pointer();
        // SAFETY: each call fills the struct that it is given before that is read.
        let size = unsafe {
            if libc::gettid() == libc::getpid() {
                // Asking for the main thread's attributes would read a file.
                let mut limit = std::mem::zeroed();
                libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
                limit.rlim_cur as usize
            } else {
                let (mut attributes, mut bottom, mut size) = (std::mem::zeroed(), std::ptr::null_mut(), 0);
                libc::pthread_getattr_np(libc::pthread_self(), &mut attributes);
                libc::pthread_attr_getstack(&attributes, &mut bottom, &mut size);
                libc::pthread_attr_destroy(&mut attributes);
                top - bottom as usize
            }
        };
        let size = size.min(MAX_NATIVE_STACK);
        Self::new(top, size - (NATIVE_RESERVE + size / 32).min(size / 2))
    }

    /// A stack of which `size` bytes may be used, with a reserve below them.
    pub(crate) fn new(top: usize, size: usize) -> Self {
        Self { limit: top - size, machine_code_limit: top - size / 2, size }
    }
}

impl Vm {
    /// Sets `memory_limit`, which bounds the heap and, apart from it, the frames.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        heap::set_limit(bytes.min(isize::MAX as usize >> 16));
        self.stack_limit = self.stack.base().wrapping_byte_add(bytes.min(Stack::CAPACITY));
    }

    /// Ends the request if it is out of time or memory. It runs no destructor and collects nothing.
    #[inline]
    pub(crate) fn check_time_and_memory(&mut self) -> Result {
        if !may_be_exhausted() {
            return Ok(());
        }
        let has_grown = heap::attention() & needs::MEMORY != 0;
        heap::dismiss(needs::MEMORY | needs::TIME);
        let usage = heap::usage();
        match self.request.unwind {
            Some(Unwind::Fatal) => Ok(()),
            _ if has_grown && usage.used > usage.limit => Err(self.exhaust_memory(usage.last_request)),
            _ if crate::time_limit::has_expired() => Err(self.exceed_time_limit()),
            _ => Ok(()),
        }
    }

    #[cold]
    pub(crate) fn exhaust_memory(&mut self, request: usize) -> Throw {
        let limit = heap::usage().limit;
        self.exhaust(limit, request)
    }

    fn exhaust(&mut self, limit: usize, request: usize) -> Throw {
        self.discard_output_buffers();
        self.fatal_error(cat!(
            "Allowed memory size of ",
            limit,
            " bytes exhausted (tried to allocate ",
            request,
            " bytes)"
        ))
    }

    /// Ends the request if frames would reach past their limit.
    #[inline(always)]
    pub(crate) fn check_frame_room(&mut self, end: *mut Value) -> Result {
        const PAGE_OF_FRAMES: usize = 256 << 10;
        if end <= self.stack_limit {
            Ok(())
        } else {
            Err(self.exhaust(self.stack_limit as usize - self.stack.base() as usize, PAGE_OF_FRAMES))
        }
    }

    /// Throws if the native stack is nearly used up.
    #[inline(always)]
    pub fn check_native_stack(&mut self) -> Result {
        if self.has_native_stack() { Ok(()) } else { Err(self.overflow_native_stack()) }
    }

    #[inline]
    pub(crate) fn has_native_stack(&self) -> bool {
        stack_pointer() >= self.native_stack.limit
    }

    pub(crate) fn is_near_end_of_native_stack(&self) -> bool {
        stack_pointer() < self.native_stack.limit + self.native_stack.size / 64
    }

    #[cold]
    pub(crate) fn overflow_native_stack(&mut self) -> Throw {
        let limit = std::mem::replace(&mut self.native_stack.limit, 0);
        let settings = " bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?";
        let throw = self.error("Error", cat!("Maximum call stack size of ", self.native_stack.size, settings));
        self.native_stack.limit = limit;
        throw
    }

    /// Whether calls must go through the interpreter, so as to take no more of the native stack.
    #[inline(always)]
    pub fn is_too_deep_for_machine_code(&self) -> bool {
        stack_pointer() < self.native_stack.machine_code_limit
    }
}
