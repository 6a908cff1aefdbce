//! The limits on memory, on the depth of calls and on the native stack.

use howdah_value::{Result, Throw, Value, cat, heap};

use crate::Vm;
use crate::frame::Stack;

/// What is kept free below the limit, for builtins and for reporting the error.
const NATIVE_RESERVE: usize = 192 << 10;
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
        Self::new(top, size.min(MAX_NATIVE_STACK))
    }

    pub(crate) fn new(top: usize, size: usize) -> Self {
        let size = size - (NATIVE_RESERVE + size / 32).min(size / 2);
        Self { limit: top - size, machine_code_limit: top - size / 2, size }
    }
}

impl Vm {
    /// Sets `memory_limit`, which bounds the heap and, apart from it, the frames.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        heap::set_limit(bytes.min(isize::MAX as usize >> 16));
        self.stack_limit = self.stack.base().wrapping_byte_add(bytes.min(Stack::CAPACITY));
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

    #[cold]
    fn overflow_native_stack(&mut self) -> Throw {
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
