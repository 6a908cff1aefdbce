//! Cranelift, and the thread that runs it. Nothing here can reach the machine.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, Function};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{Context, FinalizedRelocTarget};
use parking_lot::{Condvar, Mutex, MutexGuard};
use serde::{Deserialize, Serialize};

/// Eight bytes of code that are to hold an address.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Relocation {
    pub(crate) offset: u32,
    pub(crate) symbol: u32,
    pub(crate) addend: i32,
}

/// Machine code with holes for addresses.
#[derive(Serialize, Deserialize)]
pub(crate) struct Object {
    #[serde(with = "serde_bytes")]
    pub(crate) code: Vec<u8>,
    pub(crate) relocations: Vec<Relocation>,
    #[serde(skip)]
    pub(crate) time: Duration,
}

impl Object {
    /// Undoes [`Self::relocated`].
    pub(crate) fn from_relocated(code: &[u8], relocations: Vec<Relocation>) -> Self {
        let mut code = code.to_vec();
        relocations.iter().for_each(|relocation| code[relocation.offset as usize..][..size_of::<usize>()].fill(0));
        Self { code, relocations, time: Duration::ZERO }
    }

    /// The code with each symbol's address filled in.
    pub(crate) fn relocated(&self, address_of: impl Fn(usize) -> usize) -> Vec<u8> {
        let mut code = self.code.clone();
        for relocation in &self.relocations {
            let address = address_of(relocation.symbol as usize).wrapping_add_signed(relocation.addend as isize);
            code[relocation.offset as usize..][..size_of::<usize>()].copy_from_slice(&address.to_ne_bytes());
        }
        code
    }
}

/// The most native stack that one piece of code may take. Cranelift's prologue checks no limit, so this has to fit in
/// the reserve of a small thread's stack.
const MAX_FRAME_SIZE: u32 = 32 << 10;

/// A code generator for this processor.
pub(crate) struct Backend {
    isa: OwnedTargetIsa,
    context: Context,
}

impl Backend {
    pub(crate) fn new() -> Option<Self> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        for (name, value) in [("opt_level", "speed"), ("enable_verifier", verifies), ("unwind_info", "false")] {
            flags.set(name, value).expect("a setting that Cranelift has");
        }
        Some(Self {
            isa: cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?,
            context: Context::new(),
        })
    }

    /// The processor's features that the code relies on.
    pub(crate) fn features(&self) -> String {
        self.isa.isa_flags().iter().map(|flag| format!("{flag} ")).collect()
    }

    /// `None` if the function is beyond Cranelift's limits, or [`MAX_FRAME_SIZE`].
    pub(crate) fn compile(&mut self, function: Function) -> Option<Object> {
        let start = Instant::now();
        self.context.clear();
        self.context.func = function;
        if let Err(error) = self.context.compile(&*self.isa, &mut ControlPlane::default()) {
            debug_assert!(false, "{:?} in\n{}", error.inner, error.func);
            return None;
        }
        let compiled = self.context.compiled_code()?;
        (compiled.buffer.frame_layout()?.frame_to_fp_offset <= MAX_FRAME_SIZE).then_some(())?;
        let relocations =
            compiled.buffer.relocs().iter().map(|relocation| match (relocation.kind, &relocation.target) {
                (Reloc::Abs8, FinalizedRelocTarget::ExternalName(ExternalName::User(name))) => Some(Relocation {
                    offset: relocation.offset,
                    symbol: self.context.func.params.user_named_funcs()[*name].index,
                    addend: relocation.addend.try_into().ok()?,
                }),
                _ => None,
            });
        Some(Object {
            code: compiled.code_buffer().to_vec(),
            relocations: relocations.collect::<Option<_>>()?,
            time: start.elapsed(),
        })
    }
}

/// How long the compile thread waits for more work before it gives its memory back.
const IDLE: Duration = Duration::from_secs(1);
/// It does so at once after a function with more instructions than this.
const LARGE: usize = 2_500;

/// Cranelift's tables stay as large as the largest function has made them.
fn return_memory(backend: Option<Backend>) {
    drop(backend);
    // SAFETY: it touches only blocks that are free.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::malloc_trim(0);
    }
}

#[derive(Default)]
struct Queues {
    waiting: VecDeque<Function>,
    finished: VecDeque<Option<Object>>,
    is_closed: bool,
}

/// The compile thread. Results come back in the order of their functions.
pub(crate) struct Worker(Arc<(Mutex<Queues>, Condvar)>, Option<std::thread::JoinHandle<()>>);

impl Worker {
    pub(crate) fn start() -> Option<Self> {
        let shared = Arc::new((Mutex::<Queues>::default(), Condvar::new()));
        let own = Arc::clone(&shared);
        // A new thread inherits its signal mask, and signals are for the script's thread.
        // SAFETY: both sets are filled before they are read.
        let spawned = unsafe {
            let (mut all, mut previous) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigfillset(&mut all);
            libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut previous);
            let spawned = std::thread::Builder::new()
                .name("howdah-jit".into())
                .stack_size(16 << 20)
                .spawn(move || Self::work(&own.0, &own.1));
            libc::pthread_sigmask(libc::SIG_SETMASK, &previous, std::ptr::null_mut());
            spawned
        };
        spawned.ok().map(|thread| Self(shared, Some(thread)))
    }

    fn work(queues: &Mutex<Queues>, wake: &Condvar) {
        let mut backend = None;
        let mut queues = queues.lock();
        while !queues.is_closed {
            match queues.waiting.pop_front() {
                Some(function) => {
                    let is_large = function.dfg.num_insts() > LARGE;
                    let object = MutexGuard::unlocked(&mut queues, || {
                        backend = backend.take().or_else(Backend::new);
                        backend.as_mut()?.compile(function)
                    });
                    queues.finished.push_back(object);
                    if is_large {
                        MutexGuard::unlocked(&mut queues, || return_memory(backend.take()));
                    }
                }
                None if backend.is_none() => wake.wait(&mut queues),
                None if wake.wait_for(&mut queues, IDLE).timed_out() => {
                    MutexGuard::unlocked(&mut queues, || return_memory(backend.take()));
                }
                None => {}
            }
        }
    }

    pub(crate) fn submit(&self, function: Function) {
        self.0.0.lock().waiting.push_back(function);
        self.0.1.notify_one();
    }

    /// Ends the thread, and gives the results that are still to come. Those it had not begun are compiled here.
    pub(crate) fn finish(mut self) -> Vec<Option<Object>> {
        let (shared, thread) = (Arc::clone(&self.0), self.1.take());
        drop(self);
        thread.map(std::thread::JoinHandle::join);
        let Queues { waiting, finished, .. } = std::mem::take(&mut *shared.0.lock());
        let mut backend = Backend::new();
        finished.into_iter().chain(waiting.into_iter().map(|function| backend.as_mut()?.compile(function))).collect()
    }

    /// The next result, if one is ready.
    pub(crate) fn poll(&self) -> Option<Option<Object>> {
        self.0.0.lock().finished.pop_front()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.0.lock().is_closed = true;
        self.0.1.notify_one();
    }
}
