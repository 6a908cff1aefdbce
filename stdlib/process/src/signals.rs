//! Signals. A handler only queues them; the script's callbacks run when the script or the machine asks.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI64, AtomicPtr, AtomicU8, AtomicUsize};
use std::{mem, ptr};

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::{natural, refuse};
use howdah_value::offsets;

use crate::pcntl::Errors;

howdah_ext_api::declarations!("signals");

const HIGHEST: i64 = 64;
const QUEUE_LENGTH: usize = 256;

/// The parts of a `siginfo_t` that scripts see: number, error, code, process, user, status, and two times.
type Information = [i64; 8];

static QUEUE: [[AtomicI64; 8]; QUEUE_LENGTH] = [const { [const { AtomicI64::new(0) }; 8] }; QUEUE_LENGTH];
static QUEUED: AtomicUsize = AtomicUsize::new(0);
static TAKEN: AtomicUsize = AtomicUsize::new(0);
/// The attention byte of the machine that takes signals at any time, if one does.
static ATTENTION: AtomicPtr<AtomicU8> = AtomicPtr::new(ptr::null_mut());
/// The interrupt flags of that machine.
static INTERRUPTS: AtomicPtr<AtomicU8> = AtomicPtr::new(ptr::null_mut());

pub fn read_information(raw: &libc::siginfo_t) -> Information {
    // SAFETY: every member of the union is made of plain numbers.
    let (numbers, times) = unsafe {
        (
            [raw.si_signo, raw.si_errno, raw.si_code, raw.si_pid(), raw.si_uid() as c_int, raw.si_status()],
            [raw.si_utime(), raw.si_stime()],
        )
    };
    std::array::from_fn(|index| {
        numbers.get(index).map_or_else(|| times[index - numbers.len()], |&number| number.into())
    })
}

pub fn describe([signal, error, code, process, user, status, user_time, system_time]: Information) -> Array {
    let sender = [("pid", process), ("uid", user)];
    let particulars: &[_] = match signal as c_int {
        libc::SIGCHLD => &[("status", status), ("utime", user_time), ("stime", system_time), sender[0], sender[1]],
        libc::SIGUSR1 | libc::SIGUSR2 | 34.. => &sender,
        _ => &[],
    };
    let mut description = Array::new();
    [("signo", signal), ("errno", error), ("code", code)]
        .iter()
        .chain(particulars)
        .for_each(|&(name, value)| description.set(name, value));
    description
}

fn ask_for_attention() {
    // SAFETY: both bytes belong to a running request, whose end clears the first pointer. The second is set before it.
    let Some((attention, interrupts)) =
        (unsafe { ATTENTION.load(SeqCst).as_ref().map(|attention| (attention, &*INTERRUPTS.load(SeqCst))) })
    else {
        return;
    };
    attention.fetch_or(heap::needs::SIGNAL, SeqCst);
    interrupts.fetch_or(SIGNALLED, SeqCst);
}

/// Runs with every signal blocked, so it never overlaps itself.
extern "C" fn enqueue(_: c_int, raw: &libc::siginfo_t, _: *mut c_void) {
    let index = QUEUED.load(SeqCst);
    if index - TAKEN.load(SeqCst) < QUEUE_LENGTH {
        QUEUE[index % QUEUE_LENGTH].iter().zip(read_information(raw)).for_each(|(slot, part)| slot.store(part, SeqCst));
        QUEUED.store(index + 1, SeqCst);
    }
    ask_for_attention();
}

/// Drops what is queued, which a new child process must not handle too.
pub fn forget_queued() {
    TAKEN.store(QUEUED.load(SeqCst), SeqCst);
}

/// What a request has done to signals. Its end undoes that.
#[derive(Default)]
struct Handlers {
    by_signal: Array,
    original: Vec<(c_int, libc::sigaction)>,
    is_dispatching: bool,
}

impl Drop for Handlers {
    fn drop(&mut self) {
        for (signal, action) in self.original.iter().rev() {
            // SAFETY: the action is one that the system gave for this signal.
            unsafe { libc::sigaction(*signal, action, ptr::null_mut()) };
        }
        ATTENTION.store(ptr::null_mut(), SeqCst);
        forget_queued();
    }
}

fn call_handlers(cx: &mut Context) -> Result {
    for index in TAKEN.load(SeqCst)..QUEUED.load(SeqCst) {
        // A handler that forked has emptied the child's queue.
        if index < TAKEN.load(SeqCst) {
            break;
        }
        let information = QUEUE[index % QUEUE_LENGTH].each_ref().map(|slot| slot.load(SeqCst));
        TAKEN.store(index + 1, SeqCst);
        let handler = cx.request_state::<Handlers>().by_signal.get(information[0]).cloned().unwrap_or(Value::NULL);
        if let Ok(handler) = cx.resolve_callable(&handler)? {
            cx.call(&handler, &[information[0].into(), describe(information).into()])?;
        }
    }
    Ok(())
}

fn dispatch(cx: &mut Context) -> Result {
    let is_waiting = || TAKEN.load(SeqCst) < QUEUED.load(SeqCst);
    if !is_waiting() || mem::replace(&mut cx.request_state::<Handlers>().is_dispatching, true) {
        return Ok(());
    }
    let outcome = call_handlers(cx);
    cx.request_state::<Handlers>().is_dispatching = false;
    if is_waiting() {
        ask_for_attention();
    }
    outcome
}

fn empty_set() -> libc::sigset_t {
    // SAFETY: a set is bits, and with none set it is empty.
    unsafe { mem::zeroed() }
}

/// The signals in an array argument.
fn set_argument(cx: &mut Context, position: usize, signals: &Array, may_be_empty: bool) -> Result<libc::sigset_t> {
    if signals.is_empty() && !may_be_empty {
        return Err(cx.argument_error(position, "must not be empty"));
    }
    let mut set = empty_set();
    for signal in signals.values().map(Value::clone_unref) {
        let is_number = signal
            .as_str()
            .map_or(!matches!(signal.view(), View::Array(_) | View::Object(_) | View::Resource(_)), |text| {
                number::parse_prefix(text).is_some()
            });
        if !is_number {
            return Err(cx.argument_exception(
                "TypeError",
                position,
                cat!("signals must be of type int, ", signal.describe(), " given"),
            ));
        }
        match signal.to_int_silently() {
            // SAFETY: the pointer is to a local.
            number @ 1..=HIGHEST => unsafe { libc::sigaddset(&mut set, number as c_int) },
            _ => return Err(cx.argument_error(position, cat!("signals must be between 1 and ", HIGHEST))),
        };
    }
    Ok(set)
}

fn wait(
    cx: &mut Context,
    set: &libc::sigset_t,
    info: Option<&Ref>,
    limit: Option<&libc::timespec>,
) -> Result<Option<i64>> {
    cx.flush_output();
    // SAFETY: zeros are valid in the structure, and each pointer is null or from a reference.
    let (signal, raw) = unsafe {
        let mut raw = mem::zeroed();
        (libc::sigtimedwait(set, &mut raw, limit.map_or(ptr::null(), ptr::from_ref)), raw)
    };
    let signal = Errors::check(cx, signal);
    info.filter(|_| signal.is_some())
        .map(|info| cx.assign(info, describe(read_information(&raw)).into()))
        .transpose()?;
    Ok(signal)
}

impl Functions for Natives {
    fn pcntl_signal(cx: &mut Context, signal: i64, handler: &Value, restart_syscalls: bool) -> Result<bool> {
        match signal {
            ..1 => return Err(cx.argument_error(1, "must be greater than or equal to 1")),
            1..=HIGHEST => {}
            _ => return Err(cx.argument_error(1, cat!("must be less than ", HIGHEST + 1))),
        }
        let function = match handler.as_int() {
            Some(0) => libc::SIG_DFL,
            Some(1) => libc::SIG_IGN,
            Some(_) => {
                return Err(cx.argument_error(2, "must be either SIG_DFL or SIG_IGN when an integer value is given"));
            }
            None if cx.resolve_callable(handler)?.is_ok() => enqueue as *const () as usize,
            None => return Err(cx.argument_type_error(2, "callable|int", handler)),
        };
        // An alarm is meant to cut a call short, unless the script says otherwise.
        let restarts = restart_syscalls && (signal != libc::SIGALRM.into() || cx.argument_count() > 2);
        // SAFETY: zeros are valid in the structures, and `enqueue` touches only atomics.
        let (result, original) = unsafe {
            let (mut action, mut original): (libc::sigaction, libc::sigaction) = mem::zeroed();
            (action.sa_sigaction, action.sa_flags) =
                (function, libc::SA_SIGINFO | if restarts { libc::SA_RESTART } else { 0 });
            libc::sigfillset(&mut action.sa_mask);
            (libc::sigaction(signal as c_int, &action, &mut original), original)
        };
        if Errors::check(cx, result).is_none() {
            return Err(cx.fatal(&cat!("Error installing signal handler for ", signal)));
        }
        cx.on_signal(dispatch);
        let handlers = cx.request_state::<Handlers>();
        handlers.original.extend((!handlers.by_signal.contains_key(signal)).then_some((signal as c_int, original)));
        handlers.by_signal.set(signal, handler.clone());
        Ok(true)
    }

    fn pcntl_signal_get_handler(cx: &mut Context, signal: i64) -> Result<Value> {
        if !(1..=HIGHEST).contains(&signal) {
            return Err(cx.argument_error(1, cat!("must be between 1 and ", HIGHEST)));
        }
        Ok(cx.request_state::<Handlers>().by_signal.get(signal).cloned().unwrap_or(Value::int(0)))
    }

    fn pcntl_signal_dispatch(cx: &mut Context) -> Result<bool> {
        dispatch(cx).map(|()| true)
    }

    fn pcntl_async_signals(cx: &mut Context, enable: Option<bool>) -> Result<bool> {
        cx.request_state::<Handlers>();
        let was_enabled = !ATTENTION.load(SeqCst).is_null();
        if enable == Some(true) {
            INTERRUPTS.store(cx.interrupt_flags().cast_mut(), SeqCst);
        }
        if let Some(enable) = enable {
            ATTENTION.store(
                if enable { heap::address().wrapping_add(offsets::HEAP_ATTENTION).cast() } else { ptr::null_mut() },
                SeqCst,
            );
        }
        Ok(was_enabled)
    }

    fn pcntl_sigprocmask(cx: &mut Context, mode: i64, signals: &Array, old_signals: Option<&Ref>) -> Result<bool> {
        if !(0..=2).contains(&mode) {
            return Err(cx.argument_error(1, "must be one of SIG_BLOCK, SIG_UNBLOCK, or SIG_SETMASK"));
        }
        let (set, mut old) = (set_argument(cx, 2, signals, mode == libc::SIG_SETMASK.into())?, empty_set());
        // SAFETY: the pointers are to locals.
        if Errors::check(cx, unsafe { libc::sigprocmask(mode as c_int, &set, &mut old) }).is_none() {
            let message = Errors::message(cx);
            return refuse(cx, message);
        }
        // SAFETY: the pointer is to a local.
        let old = (1..=HIGHEST).filter(|&signal| unsafe { libc::sigismember(&old, signal as c_int) } == 1);
        old_signals.map_or(Ok(()), |variable| cx.assign(variable, Array::from_iter(old).into())).map(|()| true)
    }

    fn pcntl_sigwaitinfo(cx: &mut Context, signals: &Array, info: Option<&Ref>) -> Result<Option<i64>> {
        let set = set_argument(cx, 1, signals, false)?;
        wait(cx, &set, info, None)
    }

    fn pcntl_sigtimedwait(
        cx: &mut Context,
        signals: &Array,
        info: Option<&Ref>,
        seconds: i64,
        nanoseconds: i64,
    ) -> Result<Option<i64>> {
        let set = set_argument(cx, 1, signals, false)?;
        natural(cx, 3, seconds)?;
        if !(0..1_000_000_000).contains(&nanoseconds) {
            return Err(cx.argument_error(4, "must be between 0 and 1e9"));
        }
        if (seconds, nanoseconds) == (0, 0) {
            let problem = "At least one of argument #3 ($seconds) or argument #4 ($nanoseconds) must be greater than 0";
            return Err(cx.error("ValueError", cat!("pcntl_sigtimedwait(): ", problem)));
        }
        wait(cx, &set, info, Some(&libc::timespec { tv_sec: seconds, tv_nsec: nanoseconds }))
    }

    fn pcntl_alarm(_: &mut Context, seconds: i64) -> Result<i64> {
        // SAFETY: the call takes only a number.
        Ok(unsafe { libc::alarm(seconds as u32) }.into())
    }
}
