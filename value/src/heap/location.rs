//! Where a thread's heap is. Its bytes start as zeros.
//!
//! Rust compiles a library's use of a thread-local as a call of `__tls_get_addr`. The linker removes the call, but not
//! the saving of registers around it, which would be paid at every allocation. A TLS descriptor keeps the registers.

use super::Heap;

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod storage {
    use std::arch::{asm, global_asm};

    /// Lends its symbol's name, which no other copy of this crate shares.
    static NAME: u8 = 0;

    global_asm!(
        ".pushsection .tbss.{name}_heap, \"awT\", @nobits",
        ".globl {name}_heap",
        ".hidden {name}_heap",
        ".type {name}_heap, @tls_object",
        ".balign 64",
        "{name}_heap: .zero {size}",
        ".popsection",
        name = sym NAME,
        size = const size_of::<super::Heap>(),
    );

    #[inline(always)]
    pub(super) fn address() -> *mut u8 {
        let address;
        // SAFETY: this is the x86-64 ABI's sequence for a thread-local's address. Only in a shared library does it stay a
        // call, and there glibc before 2.40 does not keep the vector registers.
        unsafe {
            asm!(
                "lea rax, [rip + {name}_heap@tlsdesc]",
                "call [rax + {name}_heap@tlscall]",
                "add rax, fs:[0]",
                name = sym NAME,
                out("rax") address,
                out("xmm0") _, out("xmm1") _, out("xmm2") _, out("xmm3") _, out("xmm4") _, out("xmm5") _,
                out("xmm6") _, out("xmm7") _, out("xmm8") _, out("xmm9") _, out("xmm10") _, out("xmm11") _,
                out("xmm12") _, out("xmm13") _, out("xmm14") _, out("xmm15") _,
                options(pure, nomem),
            );
        }
        address
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
mod storage {
    use std::cell::UnsafeCell;
    use std::mem::MaybeUninit;

    thread_local! {
        static HEAP: UnsafeCell<MaybeUninit<super::Heap>> = const { UnsafeCell::new(MaybeUninit::zeroed()) };
    }

    #[inline(always)]
    pub(super) fn address() -> *mut u8 {
        HEAP.with(|heap| heap.get().cast())
    }
}

/// The thread's heap, which is all zeros unless [`prepared`] has been called. It has been once a block is allocated.
#[inline(always)]
pub(super) fn unprepared() -> *mut Heap {
    storage::address().cast()
}

/// The thread's heap.
#[inline(always)]
pub(super) fn prepared() -> *mut Heap {
    #[cold]
    fn prepare(heap: *mut Heap) {
        // SAFETY: the storage is this thread's, and holds only zeros.
        unsafe { heap.write(Heap::new()) }
    }
    let heap = unprepared();
    // SAFETY: the flag is valid even as a zero.
    if !unsafe { (*heap).is_prepared } {
        prepare(heap);
    }
    heap
}
