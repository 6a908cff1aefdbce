//! Timers that count one thread's processor time, and signal that thread.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;
use std::{mem, ptr};

use howdah_value::{heap, offsets};

/// Runs on the timer's thread, and may take no lock.
pub(crate) type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// A running timer.
pub(crate) struct ThreadTimer(libc::timer_t);

fn timespec(duration: Duration) -> libc::timespec {
    libc::timespec {
        tv_sec: duration.as_secs().try_into().unwrap_or(i64::MAX),
        tv_nsec: duration.subsec_nanos().into(),
    }
}

impl ThreadTimer {
    /// Expires after `first`, and then after each `interval` unless that is zero.
    pub(crate) fn start(signal: c_int, handler: Handler, first: Duration, interval: Duration) -> Option<Self> {
        let schedule = libc::itimerspec { it_value: timespec(first), it_interval: timespec(interval) };
        // SAFETY: zeros are valid in these structs, and each pointer is to a local.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            (action.sa_sigaction, action.sa_flags) = (handler as usize, libc::SA_SIGINFO | libc::SA_RESTART);
            libc::sigaction(signal, &action, ptr::null_mut());
            let (mut event, mut id): (libc::sigevent, _) = (mem::zeroed(), ptr::null_mut());
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, signal);
            event.sigev_notify_thread_id = libc::gettid();
            (libc::timer_create(libc::CLOCK_THREAD_CPUTIME_ID, &mut event, &mut id) == 0).then(|| {
                libc::timer_settime(id, 0, &schedule, ptr::null_mut());
                Self(id)
            })
        }
    }
}

impl Drop for ThreadTimer {
    fn drop(&mut self) {
        // SAFETY: the timer is this value's own.
        unsafe { libc::timer_delete(self.0) };
    }
}

/// Asks for the heap's attention from a handler. The request is lost if the thread was just changing that byte.
pub(crate) fn interrupt(need: u8) {
    // SAFETY: the byte is this thread's, and lives as long as the thread.
    unsafe { AtomicU8::from_ptr(heap::address().add(offsets::HEAP_ATTENTION)) }.fetch_or(need, Ordering::Relaxed);
}
