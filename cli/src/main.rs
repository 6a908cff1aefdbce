//! The `howdah` binary.
//!
//! Rust's own `main` would open `/dev/null` on any closed standard descriptor, which scripts can see, and would read
//! `/proc/self/maps` on every start. So this is C's.
#![no_main]

mod overflow;

use std::ffi::c_int;

// SAFETY: `no_main` leaves the symbol free, and C lets `main` ignore its arguments.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // As in PHP, a write to a closed pipe fails and the script goes on to its shutdown functions.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    overflow::report_stack_overflows();
    #[cfg(target_env = "gnu")]
    prepare_heap();
    howdah_cli::run(std::env::args_os().collect())
}

/// Has the first megabytes of C's heap come in huge pages. Loading a program fills them, which in small pages costs a
/// thousand faults. The very start stays in small pages, so a small script clears no huge one.
#[cfg(target_env = "gnu")]
fn prepare_heap() {
    const SMALL_PAGES: usize = 512 << 10;
    const RESERVE: usize = 8 << 20;
    const PAGE: usize = 4096;
    // SAFETY: each block is freed once and never used, and the advice changes no content.
    unsafe {
        // A block this large is mapped apart. Freeing it tells glibc to take the next from the heap, and to keep it there.
        libc::free(std::hint::black_box(libc::malloc(RESERVE + PAGE)));
        let block = std::hint::black_box(libc::malloc(RESERVE));
        let start = (block as usize + SMALL_PAGES).next_multiple_of(PAGE);
        if !block.is_null() {
            libc::madvise(start as *mut _, RESERVE - SMALL_PAGES - PAGE, libc::MADV_HUGEPAGE);
        }
        libc::free(block);
    }
}
