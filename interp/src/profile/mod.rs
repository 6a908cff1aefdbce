//! Counting and observing code, and handing what is hot to a compiler.
//!
//! No handler records anything. Instead an [`Op::Observe`] is laid over the instructions of interest: at first only over
//! a function's entry points, to count; once it is warm, over every instruction, each for its next few runs.

mod probe;

use std::cell::{Cell, OnceCell};
use std::ptr;

use howdah_bytecode::{Body, Op};
use howdah_value::heap::{self, needs};
use howdah_value::{Tag, Value};

use crate::at::At;
use crate::{Code, Entry, FramePtr, Func, FuncKind, Instr, Status, Vm, time_limit};

/// How many runs of an instruction are observed each time it is armed.
const PROBES: u8 = 48;
/// The most instructions in a function that is observed for its caller's sake.
const SMALL_FUNCTION: usize = 80;
/// Packs from this length on are not told apart.
const MAX_SPREAD: usize = 9;

/// A short run ends before machine code has paid for itself. So nothing is observed until the machine has passed this
/// many entry points, some milliseconds' work, or one function has [`HOT_FROM_THE_START`] of them.
const SHORT_RUN: u32 = 200_000;
const HOT_FROM_THE_START: u32 = 20_000;

/// Makes machine code for the machine.
pub trait Jit {
    /// How often a function's entry points are passed before its instructions are observed. It may change.
    fn warm_up(&self) -> u32;

    /// Called now and then at an entry point of a warm function that has no machine code there.
    /// Returns how many more passes to wait until the next call.
    fn consult(&mut self, vm: &mut Vm, frame: FramePtr, pc: u32) -> u32;

    /// Called after each request, when every name is unbound again.
    fn request_ended(&mut self, vm: &Vm);

    /// Writes the frames that machine code left out for a direct call, and returns the callee's.
    ///
    /// # Safety
    /// The arguments must be those of a running [`crate::direct::DirectCall`] whose frames are not yet written.
    unsafe fn write_frames(&self, code: usize, site: u32, root: FramePtr) -> FramePtr;

    /// Called when something that machine code may assume has changed within a request.
    fn review_assumptions(&mut self);

    /// Ends any thread of its own, since a child process would have the thread's locks but not the thread.
    fn prepare_to_fork(&mut self);
}

/// The tags that were seen in one place, looking through references; and whether that was needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seen(u16);

impl Seen {
    const DIRECT: u16 = 1 << 15;
    const REFERENCE: u16 = 1 << Tag::Ref as u16;

    /// A bit for each tag, never a reference's.
    pub fn tags(self) -> u16 {
        self.0 & !(Self::DIRECT | Self::REFERENCE)
    }

    pub fn has_reference(self) -> bool {
        self.0 & Self::REFERENCE != 0
    }

    /// Whether a value was ever there itself, and not behind a reference.
    pub fn has_direct(self) -> bool {
        self.0 & Self::DIRECT != 0
    }

    fn of(value: &Value) -> Self {
        Self(
            1 << crate::at::peek(value).tag() as u16
                | if value.tag() == Tag::Ref { Self::REFERENCE } else { Self::DIRECT },
        )
    }
}

bitflags::bitflags! {
    /// What else was seen at an instruction.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Facts: u8 {
        const REACHED = 1;
        /// An array stored as a list.
        const LIST = 1 << 1;
        /// An array with a key table.
        const KEYED = 1 << 2;
        /// A hole in an array that is being iterated.
        const HOLES = 1 << 3;
        /// Something that no fast path handles: a magic method, a hook, an argument taken by reference.
        const UNUSUAL = 1 << 4;
        /// More subjects than there is room for, or an array that has no shape.
        const MANY_SUBJECTS = 1 << 5;
        /// Classes that do not all inherit the property from one declaration.
        const MANY_PROPERTIES = 1 << 6;
        /// A property that its class does not declare.
        const DYNAMIC = 1 << 7;
    }
}

/// What was observed at one instruction or extension.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Feedback {
    /// What `a`, `b` and `c` held before the instruction ran.
    pub operands: [Seen; 3],
    /// For a step or a read, the slot that it leads to: undefined if that is missing. For arithmetic, the result.
    pub result: Seen,
    pub facts: Facts,
    /// The addresses of the classes, shapes or functions that it dealt with; then zeros.
    subjects: [usize; 4],
}

impl Feedback {
    /// The subjects, unless there were too many.
    pub fn subjects(&self) -> Option<&[usize]> {
        (!self.facts.contains(Facts::MANY_SUBJECTS)).then(|| self.some_subjects())
    }

    /// How many elements the pack of a `CallPacked` had, if it was always a list of one small length.
    pub fn spread_length(&self) -> Option<usize> {
        let lengths = self.operands[1].0;
        (lengths.is_power_of_two() && lengths < 1 << MAX_SPREAD).then(|| lengths.ilog2() as usize)
    }

    /// The first few subjects.
    pub fn some_subjects(&self) -> &[usize] {
        &self.subjects[..self.subjects.iter().take_while(|&&subject| subject != 0).count()]
    }
}

/// One instruction's part of a profile.
#[derive(Default)]
pub struct Site {
    pub feedback: Cell<Feedback>,
    /// Rises whenever the feedback of the instruction or its extensions changes.
    pub generation: Cell<u8>,
    /// Set by the compiler when its guards keep failing here for a reason that feedback does not show.
    pub is_unpredictable: Cell<bool>,
    pub(crate) is_entry: bool,
    probes: Cell<u8>,
    countdown: Cell<u32>,
    machine_code: Cell<Option<Entry>>,
}

/// What is known of how a function runs.
pub struct Profile {
    heat: Cell<u32>,
    /// What [`Op::Observe`] hides at the function's start, kept here so that a call need not reach for the body.
    first_op: Op,
    sites: OnceCell<Box<[Site]>>,
}

impl Profile {
    pub(crate) fn new(body: &Body) -> Self {
        Self {
            heat: Cell::new(0),
            first_op: body.code.first().map_or(Op::Return, |first| first.op),
            sites: OnceCell::new(),
        }
    }

    /// A site for each instruction, once the function is warm.
    #[inline(always)]
    pub fn sites(&self) -> Option<&[Site]> {
        self.sites.get().map(|sites| &**sites)
    }
}

pub(crate) struct Tiering {
    /// Absent without a compiler. The machine's own field is also empty while the compiler is being consulted.
    warm_up: Option<u32>,
    /// The passes that are left of [`SHORT_RUN`].
    grace: u32,
    /// Where machine code has just given up. The interpreter must run that instruction itself.
    pub(crate) exited_at: *const Instr,
    /// The code whose entry points nothing observes, as there is neither a compiler nor a time limit.
    pub(crate) unwatched: Vec<&'static Code>,
}

impl Default for Tiering {
    fn default() -> Self {
        Self { warm_up: None, grace: 0, exited_at: ptr::null(), unwatched: Vec::new() }
    }
}

impl Tiering {
    /// Counts a pass in a function that is not observed yet, and says whether it stays so.
    #[inline(always)]
    fn is_cold(&mut self, profile: &Profile) -> bool {
        let Some(warm_up) = self.warm_up else { return true };
        let heat = profile.heat.replace(profile.heat.get() + 1);
        self.grace = if heat < HOT_FROM_THE_START { self.grace.saturating_sub(1) } else { 0 };
        self.grace > 0 || heat < warm_up
    }
}

/// Whether a sample that is due must be taken before the instruction, if it is to count for the right function.
fn leaves_function(op: Op) -> bool {
    matches!(op, Op::Call | Op::CallPacked | Op::Return | Op::Yield)
}

impl Code {
    /// Where machine code may start: the beginning, each loop, each `catch`, and wherever a generator resumes.
    pub(crate) fn entry_points(body: &Body) -> impl Iterator<Item = u32> {
        let later = body.code.iter().zip(0..).filter_map(|(instruction, pc)| match instruction.op {
            Op::Yield | Op::YieldFrom | Op::CreateGenerator => Some(pc + 1),
            op if op.roles()[0] == howdah_bytecode::Role::Target => {
                Some(instruction.a.index()).filter(|&target| target <= pc)
            }
            _ => None,
        });
        let handlers = body.handlers.iter().filter(|handler| handler.kind == howdah_bytecode::HandlerKind::Catch);
        (0..body.code.len().min(1) as u32).chain(later).chain(handlers.map(|handler| handler.target))
    }

    pub(crate) fn watch_entry_points(&self, body: &Body) {
        Self::entry_points(body).for_each(|pc| self.instr(pc).op.set(Op::Observe));
    }

    fn start_observing(&self) -> &[Site] {
        self.profile.sites.get_or_init(|| {
            let mut sites: Box<[Site]> = self.body().code.iter().map(|_| Site::default()).collect();
            Self::entry_points(self.body()).for_each(|pc| sites[pc as usize].is_entry = true);
            self.arm(&sites);
            sites
        })
    }

    /// Notes a call from a function that is observed. To inline a small one, the compiler must know as much about it.
    fn note_warm_caller(&self) {
        if self.instruction_count() <= SMALL_FUNCTION {
            self.start_observing();
        }
    }

    fn arm(&self, sites: &[Site]) {
        let mut pc = 0;
        while let Some(instruction) = self.body().code.get(pc as usize) {
            sites[pc as usize].probes.set(PROBES);
            self.instr(pc).op.set(Op::Observe);
            pc += 1 + u32::from(instruction.n);
        }
    }

    /// Observes every instruction's next few runs.
    pub fn observe_all_again(&self) {
        self.arm(self.start_observing());
    }

    /// Observes an instruction's next few runs.
    pub fn observe_again(&self, pc: u32) {
        self.start_observing()[pc as usize].probes.set(PROBES);
        self.instr(pc).op.set(Op::Observe);
    }

    /// Sets or clears the machine code that takes over a frame at an entry point.
    pub fn set_machine_code(&self, pc: u32, entry: Option<Entry>) {
        self.start_observing()[pc as usize].machine_code.set(entry);
        if let Some(before) = pc.checked_sub(1).filter(|&before| {
            matches!(
                self.body().code[before as usize],
                howdah_bytecode::Instruction { op: Op::Yield, a: howdah_bytecode::Operand::NONE, .. }
            )
        }) {
            self.instr(before).data.set(entry.map_or(0, |entry| entry as usize));
        }
    }

    /// Says how many passes of an entry point go by before the compiler is consulted again.
    pub fn consult_after(&self, pc: u32, passes: u32) {
        self.start_observing()[pc as usize].countdown.set(passes);
    }
}

impl Func {
    /// Whether machine code can do all that entering this function takes.
    pub fn has_simple_entry(&self) -> bool {
        use howdah_bytecode::FunctionFlags;
        !self.flags.intersects(FunctionFlags::TOP_LEVEL | FunctionFlags::NATIVE)
            && self.deprecation().is_none()
            && !self.must_be_used()
    }

    /// Sets or clears the machine code that calls go to. The function must be linked.
    pub fn set_machine_code(&self, entry: Option<Entry>) {
        self.entry.set(entry.unwrap_or(crate::dispatch::interpret));
        self.kind.set(if entry.is_some() { FuncKind::Compiled } else { self.interpreted_kind() });
    }
}

impl Vm {
    /// Gives the machine a compiler, for the functions that it links from now on.
    pub fn set_jit(&mut self, jit: Box<dyn Jit>) {
        self.tiering.warm_up = Some(jit.warm_up());
        self.tiering.grace = if jit.warm_up() > 0 { SHORT_RUN } else { 0 };
        self.jit = Some(jit);
    }

    pub(crate) fn jit_request_ended(&mut self) {
        let mut jit = self.jit.take();
        jit.iter_mut().for_each(|jit| jit.request_ended(self));
        self.jit = jit;
    }

    pub(crate) fn start_counting(&mut self, code: &'static Code, body: &Body) {
        if self.is_sampling() {
            let boundaries = body.code.iter().zip(0..).filter(|(instruction, _)| leaves_function(instruction.op));
            boundaries.for_each(|(_, pc)| code.instr(pc).op.set(Op::Observe));
        }
        if self.tiering.warm_up.is_some() || time_limit::is_timed() {
            code.watch_entry_points(body);
        } else {
            self.tiering.unwatched.push(code);
        }
    }

    /// Looks at an instruction that is about to run. Returns its real opcode, or the machine code to run instead.
    #[inline(always)]
    pub(crate) fn observe(&mut self, at: At) -> Result<Op, Entry> {
        let code = at.frame.code();
        let is_quiet = !time_limit::is_interrupted() && heap::attention() & needs::SAMPLE == 0;
        if at.ip == code.start && is_quiet && code.profile.sites().is_none() && self.tiering.is_cold(&code.profile) {
            return Ok(code.profile.first_op);
        }
        self.observe_closely(at)
    }

    #[inline(never)]
    fn observe_closely(&mut self, at: At) -> Result<Op, Entry> {
        let (code, pc) = (at.frame.code(), at.pc());
        let op = code.body().code[pc as usize].op;
        if time_limit::is_interrupted() {
            self.interrupt(at)?;
        }
        if heap::attention() & needs::SAMPLE != 0 {
            self.sample(Some(at.frame));
        }
        let sites = match code.profile.sites() {
            Some(sites) => sites,
            None if self.tiering.is_cold(&code.profile) => return Ok(op),
            None => code.start_observing(),
        };
        let site = &sites[pc as usize];
        if site.is_entry && std::mem::replace(&mut self.tiering.exited_at, ptr::null()) != at.ip {
            if site.machine_code.get().is_none() {
                self.count_pass(at, site, pc);
            }
            if let Some(entry) = site.machine_code.get().filter(|_| !self.is_too_deep_for_machine_code()) {
                return Err(entry);
            }
        }
        if let Some(remaining) = site.probes.get().checked_sub(1) {
            site.probes.set(remaining);
            probe::record(self, at, &sites[pc as usize..]);
        } else if !(site.is_entry || self.is_sampling() && leaves_function(op)) {
            at.op.set(op);
        }
        Ok(op)
    }

    #[inline(always)]
    fn count_pass(&mut self, at: At, site: &Site, pc: u32) {
        match site.countdown.get().checked_sub(1) {
            Some(remaining) => site.countdown.set(remaining),
            None => {
                let Some(mut jit) = self.jit.take() else { return };
                site.countdown.set(jit.consult(self, at.frame, pc));
                self.tiering.warm_up = Some(jit.warm_up());
                self.jit = Some(jit);
            }
        }
    }

    /// Goes on with the current frame at an entry point: in machine code if there is any, else in the interpreter.
    #[inline(always)]
    pub(crate) fn continue_at(&mut self, at: At) -> Status {
        let code = at.frame.code();
        at.frame.set_pc(at.ip);
        let entry = code.profile.sites().and_then(|sites| sites[code.index_of(at.ip)? as usize].machine_code.get());
        // SAFETY: the code was compiled to start at this instruction.
        entry.map_or(Status::Exit, |entry| unsafe { entry(self, at.frame) })
    }
}
