//! Interrupting a script: for `max_execution_time`, which counts the processor time of the machine's thread, and for
//! signal handlers that may run at any moment.
//!
//! A signal raises a flag. Until either is first asked for nothing looks at it; from then on the interpreter does at
//! each function's entry points, and machine code is made again with a test at its start and in each loop. The
//! signal also asks for the heap's attention, which reaches builtins and older machine code. Whatever has still not
//! stopped when `hard_timeout` has passed is ended with the process.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::io::{Cursor, Write};
use std::ptr;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::{Duration, Instant};

use howdah_ext_api::linked::SIGNALLED;
use howdah_value::heap::{self, needs};
use howdah_value::{Throw, cat};

use crate::at::At;
use crate::timer::{self, ThreadTimer};
use crate::{Entry, FramePtr, Status, Vm};

/// The flag beside [`SIGNALLED`] that says that time is up.
const EXPIRED: u8 = SIGNALLED << 1;

thread_local! {
    static IS_TIMED: Cell<bool> = const { Cell::new(false) };
    /// The running timer's limit and grace, in seconds.
    static SCHEDULE: Cell<(i64, i64)> = const { Cell::new((0, 0)) };
    static FLAGS: AtomicU8 = const { AtomicU8::new(0) };
}

/// Whether an interrupt has ever been possible on this thread, so that loops have to watch for one.
#[inline(always)]
pub fn is_timed() -> bool {
    IS_TIMED.get()
}

/// The byte that is not zero while this thread has an interrupt to attend to.
pub(crate) fn flags_address() -> *const AtomicU8 {
    FLAGS.with(ptr::from_ref)
}

#[inline(always)]
pub(crate) fn is_interrupted() -> bool {
    FLAGS.with(|flags| flags.load(Ordering::Relaxed)) != 0
}

pub(crate) fn has_expired() -> bool {
    FLAGS.with(|flags| flags.load(Ordering::Relaxed)) & EXPIRED != 0
}

/// Has machine code that was made before the first limit leave for the interpreter when its call returns.
#[cold]
pub(crate) fn stop_untimed_caller() {
    heap::request(needs::TIME);
}

fn set_expired(has_expired: bool) {
    FLAGS.with(|flags| match has_expired {
        true => flags.fetch_or(EXPIRED, Ordering::Relaxed),
        false => flags.fetch_and(!EXPIRED, Ordering::Relaxed),
    });
}

extern "C" fn unwind(_: &mut Vm, _: FramePtr) -> Status {
    Status::Unwind
}

extern "C" fn on_signal(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    if has_expired() {
        terminate();
    }
    set_expired(true);
    timer::interrupt(needs::TIME);
}

/// Ends the process from the signal's handler, with PHP's message and status.
fn terminate() -> ! {
    let ((seconds, grace), mut message) = (SCHEDULE.get(), Cursor::new([0; 128]));
    _ = write!(message, "\nFatal error: Maximum execution time of {seconds}+{grace} seconds exceeded (terminated)\n");
    // SAFETY: that much of the array is written, and both calls are allowed in a handler.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.get_ref().as_ptr().cast(), message.position() as usize);
        libc::_exit(124)
    }
}

/// How much later than its limit a timer expires. One that is younger than this can stand in for a new one, so a run
/// of short requests makes no system calls for their limits.
const SLACK: Duration = Duration::from_millis(20);

/// A running timer that signals this thread.
pub(crate) struct Timer {
    timer: Option<ThreadTimer>,
    start: Instant,
}

impl Timer {
    /// Expires after `seconds`, and then after each `grace`, which bounds the shutdown functions.
    fn start(seconds: i64, grace: i64) -> Option<Self> {
        SCHEDULE.set((seconds, grace));
        let [first, interval] = [seconds, grace].map(|seconds| Duration::from_secs(seconds.max(0).unsigned_abs()));
        let timer = ThreadTimer::start(libc::SIGPROF, on_signal, first + SLACK, interval)?;
        Some(Self { timer: Some(timer), start: Instant::now() })
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.timer = None;
        set_expired(false);
    }
}

/// Ends the request in place of whatever the current frame was about to run.
extern "C" fn time_out(vm: &mut Vm, _: FramePtr) -> Status {
    let Throw = vm.exceed_time_limit();
    Status::Unwind
}

impl Vm {
    #[cold]
    pub(crate) fn exceed_time_limit(&mut self) -> Throw {
        set_expired(false);
        let (seconds, _) = SCHEDULE.get();
        self.request.has_timed_out = true;
        let unit = if seconds == 1 { " second" } else { " seconds" };
        self.fatal_error(cat!("Maximum execution time of ", seconds, unit, " exceeded"))
    }

    pub(crate) fn watch_for_interrupts(&mut self) {
        if !IS_TIMED.replace(true) {
            self.jit.iter_mut().for_each(|jit| jit.review_assumptions());
            stop_untimed_caller();
        }
        self.tiering.unwatched.drain(..).for_each(|code| code.watch_entry_points(&code.transient_body()));
    }

    /// Attends to an interrupt before an instruction. An error is what takes the place of the frame's code.
    #[cold]
    pub(crate) fn interrupt(&mut self, at: At) -> Result<(), Entry> {
        at.make_current(self);
        if has_expired() {
            return Err(time_out);
        }
        // Elsewhere than at an entry point, a call may be half made.
        if at.frame.code().profile.sites().is_none_or(|sites| sites[at.pc() as usize].is_entry) {
            FLAGS.with(|flags| flags.fetch_and(!SIGNALLED, Ordering::Relaxed));
            self.settle().map_err(|_| unwind as Entry)?;
        }
        Ok(())
    }

    /// Starts counting from zero towards a limit, or if that is not positive, stops.
    pub(crate) fn set_time_limit(&mut self, seconds: i64) {
        if self.timer.as_ref().is_some_and(|timer| SCHEDULE.get().0 == seconds && timer.start.elapsed() < SLACK) {
            return;
        }
        self.timer = None;
        if seconds <= 0 {
            return;
        }
        self.watch_for_interrupts();
        self.timer = Timer::start(seconds, self.integer_setting("hard_timeout"));
    }
}
