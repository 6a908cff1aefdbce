//! The `howdah` binary.
//!
//! Rust's own `main` would open `/dev/null` on any closed standard descriptor, which scripts can see, and would read
//! `/proc/self/maps` on every start. So this is C's.
#![no_main]

use std::ffi::c_int;

// SAFETY: `no_main` leaves the symbol free, and C lets `main` ignore its arguments.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // As in PHP, a write to a closed pipe fails and the script goes on to its shutdown functions.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    howdah_cli::run(std::env::args_os().collect())
}
