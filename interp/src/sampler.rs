//! Finding out where a script spends its processor time.
//!
//! A timer's signal counts a tick and asks for the heap's attention. The stack is read where that is next given, which
//! is where every frame is complete. A builtin's time therefore counts for the function that called it.

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use foldhash::HashMap;
use howdah_bytecode::FunctionFlags;
use howdah_value::cat;
use howdah_value::heap::{self, needs};

use crate::timer::{self, ThreadTimer};
use crate::{FramePtr, Func, Vm};

const INTERVAL: Duration = Duration::from_millis(1);
/// Of a deeper stack, the innermost frames are kept.
const MAX_DEPTH: usize = 512;

thread_local! {
    static TICKS: AtomicU32 = const { AtomicU32::new(0) };
}

extern "C" fn on_signal(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
    TICKS.with(|ticks| ticks.fetch_add(1, Ordering::Relaxed));
    timer::interrupt(needs::SAMPLE);
}

pub(crate) struct Sampler {
    _timer: ThreadTimer,
    /// By the addresses of a stack's functions: those functions, innermost first, and their ticks.
    stacks: HashMap<Vec<usize>, (Vec<&'static Func>, u64)>,
}

fn label(func: &Func) -> String {
    let name = if func.flags.contains(FunctionFlags::TOP_LEVEL) { cat!(func.unit.path) } else { func.full_name() };
    String::from_utf8_lossy(&name).into_owned()
}

impl Vm {
    /// Starts taking samples of the stack, on the calling thread. Says whether the system allows it.
    pub fn start_sampling(&mut self) -> bool {
        let timer = ThreadTimer::start(libc::SIGVTALRM, on_signal, INTERVAL, INTERVAL);
        self.sampler = timer.map(|timer| Sampler { _timer: timer, stacks: HashMap::default() });
        self.sampler.is_some()
    }

    pub fn is_sampling(&self) -> bool {
        self.sampler.is_some()
    }

    /// Gives the ticks since the last sample to a frame and its callers.
    #[cold]
    pub fn sample(&mut self, innermost: Option<FramePtr>) {
        heap::dismiss(needs::SAMPLE);
        let funcs: Vec<_> = self.frames_across_fibers(innermost).take(MAX_DEPTH).map(|frame| frame.func).collect();
        if let Some(sampler) = self.sampler.as_mut().filter(|_| !funcs.is_empty()) {
            let ticks = TICKS.with(|ticks| ticks.swap(0, Ordering::Relaxed));
            let addresses = funcs.iter().map(|func| func.address()).collect();
            sampler.stacks.entry(addresses).or_insert((funcs, 0)).1 += u64::from(ticks);
        }
    }

    /// Stops sampling. Gives each stack that was seen, as names from the outermost function in, with its samples.
    pub fn finish_sampling(&mut self) -> Vec<(Vec<String>, u64)> {
        let stacks = self.sampler.take().into_iter().flat_map(|sampler| sampler.stacks.into_values());
        stacks.map(|(funcs, ticks)| (funcs.into_iter().rev().map(label).collect(), ticks)).collect()
    }
}
