//! The last resort when a library, such as ICU or a third party's extension, recurses past the end of the stack.
//!
//! The library may hold locks, so the script cannot go on. The process ends with a fatal error that names the cause.

use std::ffi::{c_int, c_void};
use std::{mem, ptr};

const MESSAGE: &str = "\nFatal error: Native code has recursed past the end of the stack (terminated)\n";
/// A fault this near to the stack pointer can only be past the stack's end.
const NEAR: usize = 64 << 10;
/// Enough for the kernel to save the widest registers. Its pages cost nothing until then.
const HANDLER_STACK_SIZE: usize = 64 << 10;

static mut HANDLER_STACK: [u8; HANDLER_STACK_SIZE] = [0; HANDLER_STACK_SIZE];

/// Watches the calling thread, which must be the only one that calls this, and its fibers.
pub fn report_stack_overflows() {
    // SAFETY: only the kernel uses the handler's stack, for this one thread. The handler has the form that its flags
    // announce, and zeroes are an empty mask.
    unsafe {
        let stack = libc::stack_t { ss_sp: (&raw mut HANDLER_STACK).cast(), ss_flags: 0, ss_size: HANDLER_STACK_SIZE };
        libc::sigaltstack(&stack, ptr::null_mut());
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
    }
}

fn stack_pointer(context: &libc::ucontext_t) -> usize {
    #[cfg(target_arch = "x86_64")]
    return context.uc_mcontext.gregs[libc::REG_RSP as usize] as usize;
    #[cfg(not(target_arch = "x86_64"))]
    return context.uc_mcontext.sp as usize;
}

/// Any other fault is raised again, now with its default action.
extern "C" fn on_fault(signal: c_int, cause: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes both structs. A positive code means a real fault, which has an address. The three
    // calls are allowed in a handler.
    unsafe {
        if (*cause).si_code > 0 && (*cause).si_addr().addr().abs_diff(stack_pointer(&*context.cast())) < NEAR {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(255)
        }
        libc::raise(signal);
    }
}
