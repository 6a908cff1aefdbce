//! When code is compiled, installed and replaced.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::rc::Rc;
use std::time::Instant;

use foldhash::HashMap;
use howdah_interp::{Entry, FramePtr, Func, Vm};

use crate::Statistics;
use crate::arena::CodeArena;
use crate::backend::{Backend, Object, Worker};
use crate::cache::{Cache, CodeStore, Recall};
use crate::exit::{Compiled, Reason};
use crate::lower::{self, Lowered, Plan};
use crate::symbol::Symbol;

/// Passes of a function's entry points before it is observed.
const WARM: u32 = 100;
/// Observing costs more than a middling run gets back. So it takes this many passes until there are [`MANY_PIECES`] of
/// machine code, made or stored, which shows that the run is long.
const WARM_AT_FIRST: u32 = 2000;
const MANY_PIECES: usize = 24;
/// Passes of one entry point of a warm function before it is compiled.
const HOT: u32 = 400;
/// What earlier runs have left uncompiled is seldom hot. So the wait grows by one [`HOT`] for this many stored pieces.
const RECALLS_PER_STEP: u32 = 8;
const MAX_STEPS: u32 = 32;
/// Passes between looks at the compile thread.
const POLL: u32 = 100;
/// With no more than this waiting, the code that is hottest now is always next.
const MAX_PENDING: usize = 3;
/// Failures before the first version of some code is replaced. Each later version is more patient.
const PATIENCE: u32 = 40;
/// From this version on, code that has not run is compiled too, in its general form.
const THOROUGH_VERSION: u32 = 3;
const LAST_VERSION: u32 = 8;
/// Polls for which code from an earlier request waits for its assumptions to hold.
const MAX_WAITS: u32 = 20;

/// When code is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Once it is hot, on a thread of its own.
    #[default]
    On,
    /// Almost at once, in the foreground.
    Eager,
    /// As `Eager`, and guards also fail at seeded random.
    Stress,
}

/// The `Jit.*` settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    /// Counts exits and helper calls, and prints the [`Statistics`] on standard error after each request.
    pub stats: bool,
    /// Lists the code in `/tmp/perf-PID.map`, where `perf` looks for it.
    pub perf_map: bool,
    /// Makes code that stops for [`Vm::start_sampling`]'s samples wherever it passes from one function to another.
    pub sampled: bool,
}

/// Where a piece of machine code starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) enum Start {
    /// With a frame that has just been called.
    Call,
    /// With a frame that the interpreter has run up to this instruction.
    At(u32),
}

impl Start {
    pub(crate) fn pc(self) -> u32 {
        if let Self::At(pc) = self { pc } else { 0 }
    }
}

/// The history of one function and start.
#[derive(Default)]
struct Record {
    versions: u32,
    current: Option<Rc<Compiled>>,
    is_pending: bool,
    is_installed: bool,
    is_refused: bool,
    /// Set once guards on the way in have failed too often.
    distrusts_entry: bool,
    waits: u32,
    /// Whether it has been passed often enough since it was first seen, or since it failed, to be compiled.
    is_ripe: bool,
}

impl Record {
    fn uninstall(&mut self) {
        if let Some(code) = self.current.as_ref().filter(|_| std::mem::take(&mut self.is_installed)) {
            code.set_installed(false);
            code.func.code().inspect(|linked| linked.consult_after(code.start.pc(), 0));
        }
    }
}

/// The compiler of one [`Vm`].
pub struct Jit {
    options: Options,
    statistics: Rc<Statistics>,
    records: HashMap<(usize, Start), Record>,
    pending: VecDeque<(Rc<Compiled>, Vec<Symbol>)>,
    /// All code ever made: a frame may still be running what has been replaced.
    kept: Vec<Rc<Compiled>>,
    arena: Option<CodeArena>,
    worker: Option<Worker>,
    foreground: Option<Backend>,
    perf_map: Option<File>,
    cache: Option<Cache>,
    /// How many pieces of code have come from the cache.
    recalled: u32,
}

impl Jit {
    /// Costs nothing until some code is hot.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            statistics: Rc::new(Statistics::new(options.stats)),
            records: HashMap::default(),
            pending: VecDeque::new(),
            kept: Vec::new(),
            arena: None,
            worker: None,
            foreground: None,
            perf_map: None,
            cache: None,
            recalled: 0,
        }
    }

    /// Keeps machine code in a store, and looks there before compiling.
    pub fn with_store(mut self, store: Box<dyn CodeStore>) -> Self {
        let Options { mode, stats, sampled, .. } = self.options;
        let settings = move || {
            format!(
                "{mode:?} {stats} {sampled} {}",
                Backend::new().map(|backend| backend.features()).unwrap_or_default()
            )
        };
        self.cache = Some(Cache::new(store, Box::new(settings)));
        self
    }

    /// A handle that stays up to date after the compiler is given to a machine.
    pub fn statistics(&self) -> Rc<Statistics> {
        Rc::clone(&self.statistics)
    }

    /// Passes to wait, which in the eager modes is next to none.
    fn pace(&self, passes: u32) -> u32 {
        if self.options.mode == Mode::On { passes } else { 0 }
    }

    fn record(&mut self, func: &Func, start: Start) -> &mut Record {
        self.records.entry((func.address(), start)).or_default()
    }

    /// Moves one piece of code a step closer to running, and says how many passes to wait for the next.
    fn advance(&mut self, vm: &mut Vm, frame: FramePtr, start: Start) -> u32 {
        let is_busy = self.pending.len() >= MAX_PENDING;
        let record = self.records.entry((frame.func.address(), start)).or_default();
        match record.current.clone() {
            _ if record.is_refused => return u32::MAX,
            _ if record.is_pending => return POLL,
            Some(code) if code.patience.get() == 0 => {
                record.distrusts_entry |=
                    code.mostly_failed_for(Reason::Arguments) || code.mostly_failed_for(Reason::LoopEntry);
                (record.current, record.is_installed) = (None, false);
                if start == Start::Call && record.distrusts_entry {
                    record.is_refused = true;
                    return 0;
                }
            }
            Some(_) if record.is_installed => return HOT,
            Some(code) if code.assumptions.iter().all(|assumption| assumption.holds()) => {
                code.set_installed(true);
                (record.is_installed, record.waits) = (true, 0);
                self.statistics.loaded.update(|count| count + 1);
                return 0;
            }
            Some(_) if record.waits < MAX_WAITS => {
                record.waits += 1;
                return record.waits;
            }
            _ => {}
        }
        let waits = record.waits;
        match self.recall(vm, frame.func, start) {
            Some(true) => return 0,
            Some(false) if waits < MAX_WAITS => {
                self.record(frame.func, start).waits += 1;
                return self.pace(2 * waits);
            }
            _ if !std::mem::replace(&mut self.record(frame.func, start).is_ripe, true) || is_busy => {
                return self.pace(HOT * (1 + self.recalled / RECALLS_PER_STEP).min(MAX_STEPS));
            }
            _ => {}
        }
        let record = self.records.entry((frame.func.address(), start)).or_default();
        let plan = Plan {
            start,
            is_thorough: record.versions >= THOROUGH_VERSION,
            trusts_entry: !record.distrusts_entry,
            is_stressed: self.options.mode == Mode::Stress,
            is_sampled: self.options.sampled,
        };
        let patience = if record.versions < LAST_VERSION {
            (if self.options.mode == Mode::On { PATIENCE } else { 2 }) << record.versions
        } else {
            u32::MAX
        };
        self.statistics.recompiled.update(|count| count + u64::from(record.versions > 0));
        (record.versions, record.is_pending, record.waits) = (record.versions + 1, true, 0);
        self.compile(vm, frame, plan, patience);
        self.pace(POLL)
    }

    /// Installs stored code. Says whether it did, unless there is none.
    fn recall(&mut self, vm: &mut Vm, func: &'static Func, start: Start) -> Option<bool> {
        let recalled = match self.cache.as_mut()?.recall(vm, func, start, &self.statistics) {
            Recall::Found(recalled) => recalled,
            Recall::NotYet => return Some(false),
            Recall::Nothing => return None,
        };
        let own = Rc::as_ptr(&recalled.code) as usize;
        let machine_code = recalled
            .object()
            .relocated(|name| Some(recalled.addresses[name]).filter(|&address| address != 0).unwrap_or(own));
        self.statistics.loaded.update(|count| count + 1);
        self.recalled += 1;
        self.install(recalled.code, Some(machine_code));
        Some(true)
    }

    fn compile(&mut self, vm: &mut Vm, frame: FramePtr, plan: Plan, patience: u32) {
        let started = Instant::now();
        let Lowered { function, symbols, exits, assumptions, is_storable } =
            lower::lower(vm, frame, plan, &self.statistics);
        self.statistics.lowering_time.update(|time| time + started.elapsed());
        let (func, start, statistics) = (frame.func, plan.start, self.statistics());
        let code = Rc::new(Compiled {
            func,
            start,
            entry: None.into(),
            table: exits,
            assumptions,
            patience: patience.into(),
            is_storable,
            statistics,
        });
        if self.options.mode != Mode::On {
            self.foreground = self.foreground.take().or_else(Backend::new);
            let object = self.foreground.as_mut().and_then(|backend| backend.compile(function));
            return self.finish(code, symbols, object);
        }
        self.worker = self.worker.take().or_else(Worker::start);
        match &self.worker {
            Some(worker) => {
                worker.submit(function);
                self.pending.push_back((code, symbols));
            }
            None => self.finish(code, symbols, None),
        }
    }

    fn collect_finished(&mut self) {
        while let Some(object) = self.worker.as_ref().filter(|_| !self.pending.is_empty()).and_then(Worker::poll) {
            let (code, symbols) = self.pending.pop_front().expect("each result has its function");
            self.finish(code, symbols, object);
        }
    }

    /// Takes what the back end has made.
    fn finish(&mut self, code: Rc<Compiled>, symbols: Vec<Symbol>, object: Option<Object>) {
        let machine_code = object
            .as_ref()
            .map(|object| object.relocated(|symbol| symbols[symbol].resolve(Rc::as_ptr(&code) as usize)));
        if let Some(object) = object {
            self.statistics.compiled.update(|count| count + 1);
            self.statistics.backend_time.update(|time| time + object.time);
            if let Some(cache) = &mut self.cache {
                cache.remember(Rc::clone(&code), symbols, object);
            }
        }
        self.install(code, machine_code);
    }

    /// Makes machine code executable, and has the machine use it if its assumptions hold.
    fn install(&mut self, code: Rc<Compiled>, machine_code: Option<Vec<u8>>) {
        let entry = machine_code.and_then(|machine_code| self.place(&code, &machine_code));
        code.entry.set(entry);
        let is_installed = entry.is_some() && code.assumptions.iter().all(|assumption| assumption.holds());
        code.set_installed(is_installed);
        self.kept.push(Rc::clone(&code));
        let record = self.record(code.func, code.start);
        (record.is_pending, record.is_refused, record.is_installed, record.current) =
            (false, entry.is_none(), is_installed, Some(code));
    }

    fn place(&mut self, code: &Compiled, machine_code: &[u8]) -> Option<Entry> {
        self.arena = self.arena.take().or_else(CodeArena::new);
        let address = self.arena.as_mut()?.add(machine_code)?;
        self.statistics.code_bytes.update(|bytes| bytes + machine_code.len() as u64);
        if self.options.perf_map {
            self.list_for_perf(code, address, machine_code.len());
        }
        // SAFETY: the code was compiled with this signature.
        Some(unsafe { std::mem::transmute::<*const u8, Entry>(address) })
    }

    fn list_for_perf(&mut self, code: &Compiled, address: *const u8, size: usize) {
        self.perf_map =
            self.perf_map.take().or_else(|| File::create_new(format!("/tmp/perf-{}.map", std::process::id())).ok());
        let name = code.func.full_name().escape_ascii().to_string();
        let line = code.func.code().map_or(0, |linked| linked.body().lines[code.start.pc() as usize]);
        // The map is only an aid to profiling, so a failure to write it changes nothing.
        _ = self.perf_map.as_ref().map(|mut map| writeln!(map, "{:x} {size:x} php {name}:{line}", address as usize));
    }
}

impl howdah_interp::Jit for Jit {
    fn warm_up(&self) -> u32 {
        self.pace(if self.kept.len() < MANY_PIECES { WARM_AT_FIRST } else { WARM })
    }

    fn consult(&mut self, vm: &mut Vm, frame: FramePtr, pc: u32) -> u32 {
        self.collect_finished();
        // The first instruction is reached by the interpreter only while calls do not go to machine code, or from a loop.
        let call = (pc == 0 && frame.func.has_simple_entry()).then(|| self.record(frame.func, Start::Call));
        let is_for_calls = call.is_some_and(|call| {
            let is_working = call.is_installed && call.current.as_ref().is_some_and(|code| code.patience.get() > 0);
            !call.is_refused && !is_working
        });
        self.advance(vm, frame, if is_for_calls { Start::Call } else { Start::At(pc) })
    }

    unsafe fn write_frames(&self, code: usize, site: u32, root: FramePtr) -> FramePtr {
        // SAFETY: machine code stores its own record, and runs the stub of the site's exit before the call.
        unsafe {
            let table = &(*(code as *const Compiled)).table;
            table.write_frames(&table.exits[site as usize], root)
        }
    }

    fn prepare_to_fork(&mut self) {
        for object in self.worker.take().map(Worker::finish).unwrap_or_default() {
            let (code, symbols) = self.pending.pop_front().expect("each result has its function");
            self.finish(code, symbols, object);
        }
    }

    fn review_assumptions(&mut self) {
        let is_wrong = |code: &Rc<Compiled>| !code.assumptions.iter().all(|assumption| assumption.holds());
        self.records
            .values_mut()
            .filter(|record| record.current.as_ref().is_some_and(is_wrong))
            .for_each(Record::uninstall);
    }

    fn request_ended(&mut self, vm: &Vm) {
        self.collect_finished();
        self.cache.iter_mut().for_each(|cache| cache.save(vm));
        self.records.values_mut().for_each(Record::uninstall);
        if self.options.stats {
            _ = write!(std::io::stderr(), "{}", self.statistics);
        }
    }
}
